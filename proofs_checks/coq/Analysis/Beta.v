(* Facts 1 and 3 for integer parameters, and the paper's Lemma 2. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Calculus.
Open Scope R_scope.

Definition binom_cdf N j p := sum_f_R0 (fun i => choose N i * p ^ i * (1 - p) ^ (N - i)) j.
(* Ibeta a b p = P[Bin(a+b+1,p) > a] = I_p(a+1,b+1), with the density density a b. *)
Definition Ibeta a b p := 1 - binom_cdf (S (a + b)) a p.
Definition beta_const a b := INR (fact (S (a + b))) / (INR (fact a) * INR (fact b)).
Definition density a b p := beta_const a b * p ^ a * (1 - p) ^ b.
Definition T k := Ibeta k k.
Definition g k p := (1 - 2 * p) * T k p / p.

Lemma beta_const_pos a b : 0 < beta_const a b.
Proof. apply Rdiv_lt_0_compat; [|apply Rmult_lt_0_compat]; apply INR_fact_lt_0. Qed.
Lemma beta_const_sym a b : beta_const a b = beta_const b a.
Proof. unfold beta_const. now rewrite Nat.add_comm, Rmult_comm. Qed.
Lemma INR_fact_S n : INR (fact (S n)) = (INR n + 1) * INR (fact n).
Proof. now rewrite fact_simpl, mult_INR, S_INR. Qed.
Lemma beta_const_S a b : beta_const (S a) b = beta_const a b * (INR a + INR b + 2) / (INR a + 1).
Proof.
  unfold beta_const. cbn [Nat.add]. rewrite (INR_fact_S (S _)), (INR_fact_S a), S_INR, plus_INR.
  generalize (INR_fact_neq_0 a) (INR_fact_neq_0 b) (pos_INR a). intros. field. lra.
Qed.
Lemma choose_beta_const a b : choose (S (a + b)) a = beta_const a b / (INR b + 1).
Proof.
  unfold choose, beta_const. replace (S (a + b) - a)%nat with (S b) by lia. rewrite (INR_fact_S b).
  generalize (INR_fact_neq_0 a) (INR_fact_neq_0 b) (pos_INR b). intros. field. lra.
Qed.
Lemma beta_const_shift a b : beta_const (S a) b = beta_const a (S b) * (INR b + 1) / (INR a + 1).
Proof.
  rewrite (beta_const_sym a), !beta_const_S, (beta_const_sym b). generalize (pos_INR a) (pos_INR b). intros. field. lra.
Qed.

Lemma monomial_derive c a b p : is_derive (fun p => c * p ^ a * (1 - p) ^ b) p
  (c * (INR a * p ^ pred a * (1 - p) ^ b - INR b * p ^ a * (1 - p) ^ pred b)).
Proof. auto_derive; auto. unfold Rminus. ring. Qed.

Lemma binom_cdf_derive a : forall b p, is_derive (binom_cdf (S (a + b)) a) p (- density a b p).
Proof.
  induction a; intros b p; unfold binom_cdf; cbn [sum_f_R0].
  - eapply is_derive_eq. apply monomial_derive. rewrite choose_beta_const. unfold density.
    replace (S (0 + b) - 0)%nat with (S b) by lia. rewrite S_INR. cbn. generalize (pos_INR b). intros. field. lra.
  - eapply is_derive_eq. apply is_derive_Rplus; [|apply monomial_derive].
    replace (S a + b)%nat with (a + S b)%nat by lia. apply IHa.
    rewrite choose_beta_const. replace (S (S a + b) - S a)%nat with (S b) by lia.
    unfold density. rewrite beta_const_shift, !S_INR. cbn [pred pow].
    generalize (pos_INR a) (pos_INR b). intros. field. lra.
Qed.

Theorem Ibeta_derive a b p : is_derive (Ibeta a b) p (density a b p).
Proof.
  eapply is_derive_eq. apply is_derive_Rminus. apply (is_derive_const 1). apply binom_cdf_derive. cbn. ring.
Qed.
Lemma Ibeta_ex_derive a b p : ex_derive (fun y => Ibeta a b y) p.
Proof. eexists. apply Ibeta_derive. Qed.
Lemma Ibeta_Derive a b p : Derive (fun y => Ibeta a b y) p = density a b p.
Proof. apply Derive_eq, Ibeta_derive. Qed.
Ltac derive_Ibeta := auto_derive; [repeat split; try apply Ibeta_ex_derive; try lra; auto ..|rewrite ?Ibeta_Derive].

Lemma Ibeta_0 a b : Ibeta a b 0 = 0.
Proof.
  unfold Ibeta. generalize (S (a + b)). intros N. enough (binom_cdf N a 0 = 1) by lra.
  unfold binom_cdf. induction a; cbn [sum_f_R0]; [|rewrite IHa; cbn [pow]; ring].
  rewrite C_n_0, Rminus_0_r, pow1. cbn. ring.
Qed.
Lemma Ibeta_1 a b : Ibeta a b 1 = 1.
Proof.
  unfold Ibeta, binom_cdf. rewrite sum_eq_R0. ring. intros i H.
  replace (1 - 1) with 0 by ring. rewrite pow_i by lia. ring.
Qed.
Lemma Ibeta_sym a b p : Ibeta a b (1 - p) = 1 - Ibeta b a p.
Proof.
  apply (eq_by_derive (fun p => Ibeta a b (1 - p)) (fun p => 1 - Ibeta b a p) (fun p => - density b a p) 0).
  - intros x. derive_Ibeta. unfold density. rewrite beta_const_sym. replace (1 - (1 + - x)) with x by ring. unfold Rminus. ring.
  - intros x. derive_Ibeta. ring.
  - rewrite Rminus_0_r, Ibeta_0, Ibeta_1. ring.
Qed.

Theorem L_T k p : L p (S (k + k)) = p + (1 - 2 * p) * T k p.
Proof.
  unfold L. replace (S (k + k) / 2)%nat with k by (apply Nat.div_unique with 1%nat; lia).
  transitivity (p * (1 - Ibeta k k p) + (1 - p) * (1 - Ibeta k k (1 - p))); [|rewrite Ibeta_sym; unfold T; ring].
  unfold Ibeta. assert (E : forall x, 1 - (1 - x) = x) by (intros; ring). rewrite !E.
  unfold binom_cdf. rewrite !scal_sum, E. f_equal; apply sum_eq; intros i _; rewrite pow_add; ring.
Qed.

Lemma beta_const_SS k : beta_const (S k) (S k) = beta_const k k * (4 * INR k + 6) / (INR k + 1).
Proof. rewrite beta_const_S, beta_const_sym, beta_const_S, S_INR. generalize (pos_INR k). intros. field. lra. Qed.
Lemma T_step k p : T (S k) p = T k p - beta_const k k / (INR k + 1) * p ^ S k * (1 - p) ^ S k * (1 - 2 * p).
Proof.
  revert p. apply (eq_by_derive _ _ (density (S k) (S k)) 0). apply Ibeta_derive.
  - intros x. eapply is_derive_eq. apply is_derive_Rminus. apply Ibeta_derive.
    apply (Derive.is_derive_mult (fun p => _ * p ^ S k * (1 - p) ^ S k) (fun p => 1 - 2 * p)).
    apply monomial_derive. auto_derive; auto.
    unfold density. rewrite beta_const_SS, S_INR. cbn [pred pow]. generalize (pos_INR k). intros. field. lra.
  - unfold T. rewrite !Ibeta_0. cbn [pow]. ring.
Qed.

Theorem lemma2 k p : let n := (2 * k + 1)%nat in
  L p n - L p (n + 2) = choose n k * (2 * p - 1) ^ 2 * p ^ (k + 1) * (1 - p) ^ (k + 1).
Proof.
  cbv zeta. replace (2 * k + 1 + 2)%nat with (S (S k + S k)) by lia.
  replace (2 * k + 1)%nat with (S (k + k)) by lia.
  rewrite !L_T, T_step, choose_beta_const, Nat.add_1_r. ring.
Qed.

Lemma density_pos a b p : 0 < p < 1 -> 0 < density a b p.
Proof. intros. repeat apply Rmult_lt_0_compat; try apply pow_lt; try lra. apply INR_fact_lt_0.
  apply Rinv_0_lt_compat, Rmult_lt_0_compat; apply INR_fact_lt_0. Qed.
Lemma pow_pred n x : x <> 0 -> x ^ pred n * INR n = x ^ n / x * INR n.
Proof. intros. destruct n; [cbn; ring|]. cbn [pred pow]. now field. Qed.
Lemma density_derive a b p : 0 < p < 1 -> is_derive (density a b) p (density a b p * (INR a / p - INR b / (1 - p))).
Proof.
  intros. eapply is_derive_eq. apply monomial_derive. unfold density.
  transitivity (beta_const a b * (p ^ pred a * INR a * (1 - p) ^ b - p ^ a * ((1 - p) ^ pred b * INR b))). ring.
  rewrite !pow_pred by lra. field. lra.
Qed.

Theorem Ibeta_bowed a b : bowed (Ibeta a b) (fun p => p * density a b p / Ibeta a b p).
Proof.
  apply (bowed_primitive (Ibeta a b) (density a b) (fun p => p * density a b p)
    (Derive (fun p => p * density a b p)) (fun p => INR a + 1 + INR b - INR b * / (1 - p))); auto using Ibeta_0, Ibeta_derive.
  - split.
    + intros p I. assert (J : 0 < p < 1) by lra. generalize (density_pos a b p J). split. nra.
      eapply is_derive_eq. apply (Derive.is_derive_mult (fun p => p)). auto_derive; auto. now apply density_derive. cbv beta. field. lra.
    + intros p r A B C. generalize (pos_INR b).
      assert (/ (1 - p) <= / (1 - r)) by (apply Rinv_le_contravar; lra). nra.
  - ring.
  - intros p. apply Derive_correct. unfold density. auto_derive; auto.
Qed.

Definition g_slope k p := p * density k k p / T k p - / (1 - 2 * p).
Theorem g_bowed k : bowed (g k) (g_slope k).
Proof.
  destruct (Ibeta_bowed k k) as [D M]. unfold g, g_slope, T. split.
  - intros p I. destruct (D p I) as [P _]. split. apply Rdiv_lt_0_compat; nra. derive_Ibeta. field. lra.
  - intros p r A B C. specialize (M p r A B C). cbv beta in M.
    assert (/ (1 - 2 * p) <= / (1 - 2 * r)) by (apply Rinv_le_contravar; lra). lra.
Qed.
