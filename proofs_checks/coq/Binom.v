(* Facts 1 and 3 for integer parameters, and the paper's Lemma 2. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Calc.
Open Scope R_scope.

Definition cdf N j p := sum_f_R0 (fun i => choose N i * p ^ i * (1 - p) ^ (N - i)) j.
(* up a b p = P[Bin(a+b+1,p) > a] = I_p(a+1,b+1), with the density dens a b. *)
Definition up a b p := 1 - cdf (S (a + b)) a p.
Definition cst a b := INR (fact (S (a + b))) / (INR (fact a) * INR (fact b)).
Definition dens a b p := cst a b * p ^ a * (1 - p) ^ b.
Definition T k := up k k.
Definition g k p := (1 - 2 * p) * T k p / p.

Lemma cst_pos a b : 0 < cst a b.
Proof. apply Rdiv_lt_0_compat; [|apply Rmult_lt_0_compat]; apply INR_fact_lt_0. Qed.
Lemma cst_sym a b : cst a b = cst b a.
Proof. unfold cst. now rewrite Nat.add_comm, Rmult_comm. Qed.
Lemma factS n : INR (fact (S n)) = (INR n + 1) * INR (fact n).
Proof. now rewrite fact_simpl, mult_INR, S_INR. Qed.
Lemma cst_S a b : cst (S a) b = cst a b * (INR a + INR b + 2) / (INR a + 1).
Proof.
  unfold cst. cbn [Nat.add]. rewrite (factS (S _)), (factS a), S_INR, plus_INR.
  generalize (INR_fact_neq_0 a) (INR_fact_neq_0 b) (pos_INR a). intros. field. lra.
Qed.
Lemma choose_cst a b : choose (S (a + b)) a = cst a b / (INR b + 1).
Proof.
  unfold choose, cst. replace (S (a + b) - a)%nat with (S b) by lia. rewrite (factS b).
  generalize (INR_fact_neq_0 a) (INR_fact_neq_0 b) (pos_INR b). intros. field. lra.
Qed.
Lemma cst_shift a b : cst (S a) b = cst a (S b) * (INR b + 1) / (INR a + 1).
Proof.
  rewrite (cst_sym a), !cst_S, (cst_sym b). generalize (pos_INR a) (pos_INR b). intros. field. lra.
Qed.

Lemma term_derive c a b p : is_derive (fun p => c * p ^ a * (1 - p) ^ b) p
  (c * (INR a * p ^ pred a * (1 - p) ^ b - INR b * p ^ a * (1 - p) ^ pred b)).
Proof. auto_derive; auto. unfold Rminus. ring. Qed.

Lemma cdf_derive a : forall b p, is_derive (cdf (S (a + b)) a) p (- dens a b p).
Proof.
  induction a; intros b p; unfold cdf; cbn [sum_f_R0].
  - eapply derive_eq. apply term_derive. rewrite choose_cst. unfold dens.
    replace (S (0 + b) - 0)%nat with (S b) by lia. rewrite S_INR. cbn. generalize (pos_INR b). intros. field. lra.
  - eapply derive_eq. apply dplus; [|apply term_derive].
    replace (S a + b)%nat with (a + S b)%nat by lia. apply IHa.
    rewrite choose_cst. replace (S (S a + b) - S a)%nat with (S b) by lia.
    unfold dens. rewrite cst_shift, !S_INR. cbn [pred pow].
    generalize (pos_INR a) (pos_INR b). intros. field. lra.
Qed.

Theorem fact1 a b p : is_derive (up a b) p (dens a b p).
Proof.
  eapply derive_eq. apply dminus. apply (is_derive_const 1). apply cdf_derive. cbn. ring.
Qed.
Lemma up_ex a b p : ex_derive (fun y => up a b y) p.
Proof. eexists. apply fact1. Qed.
Lemma up_D a b p : Derive (fun y => up a b y) p = dens a b p.
Proof. apply dvalue, fact1. Qed.
Ltac diff := auto_derive; [repeat split; try apply up_ex; try lra; auto ..|rewrite ?up_D].

Lemma up_0 a b : up a b 0 = 0.
Proof.
  unfold up. generalize (S (a + b)). intros N. enough (cdf N a 0 = 1) by lra.
  unfold cdf. induction a; cbn [sum_f_R0]; [|rewrite IHa; cbn [pow]; ring].
  rewrite C_n_0, Rminus_0_r, pow1. cbn. ring.
Qed.
Lemma up_1 a b : up a b 1 = 1.
Proof.
  unfold up, cdf. rewrite sum_eq_R0. ring. intros i H.
  replace (1 - 1) with 0 by ring. rewrite pow_i by lia. ring.
Qed.
Lemma up_sym a b p : up a b (1 - p) = 1 - up b a p.
Proof.
  apply (same (fun p => up a b (1 - p)) (fun p => 1 - up b a p) (fun p => - dens b a p) 0).
  - intros x. diff. unfold dens. rewrite cst_sym. replace (1 - (1 + - x)) with x by ring. unfold Rminus. ring.
  - intros x. diff. ring.
  - rewrite Rminus_0_r, up_0, up_1. ring.
Qed.

Theorem L_T k p : L p (S (k + k)) = p + (1 - 2 * p) * T k p.
Proof.
  unfold L. replace (S (k + k) / 2)%nat with k by (apply Nat.div_unique with 1%nat; lia).
  transitivity (p * (1 - up k k p) + (1 - p) * (1 - up k k (1 - p))); [|rewrite up_sym; unfold T; ring].
  unfold up. assert (E : forall x, 1 - (1 - x) = x) by (intros; ring). rewrite !E.
  unfold cdf. rewrite !scal_sum, E. f_equal; apply sum_eq; intros i _; rewrite pow_add; ring.
Qed.

Lemma cst_SS k : cst (S k) (S k) = cst k k * (4 * INR k + 6) / (INR k + 1).
Proof. rewrite cst_S, cst_sym, cst_S, S_INR. generalize (pos_INR k). intros. field. lra. Qed.
Lemma T_step k p : T (S k) p = T k p - cst k k / (INR k + 1) * p ^ S k * (1 - p) ^ S k * (1 - 2 * p).
Proof.
  revert p. apply (same _ _ (dens (S k) (S k)) 0). apply fact1.
  - intros x. eapply derive_eq. apply dminus. apply fact1.
    apply (Derive.is_derive_mult (fun p => _ * p ^ S k * (1 - p) ^ S k) (fun p => 1 - 2 * p)).
    apply term_derive. auto_derive; auto.
    unfold dens. rewrite cst_SS, S_INR. cbn [pred pow]. generalize (pos_INR k). intros. field. lra.
  - unfold T. rewrite !up_0. cbn [pow]. ring.
Qed.

Theorem lemma2 k p : let n := (2 * k + 1)%nat in
  L p n - L p (n + 2) = choose n k * (2 * p - 1) ^ 2 * p ^ (k + 1) * (1 - p) ^ (k + 1).
Proof.
  cbv zeta. replace (2 * k + 1 + 2)%nat with (S (S k + S k)) by lia.
  replace (2 * k + 1)%nat with (S (k + k)) by lia.
  rewrite !L_T, T_step, choose_cst, Nat.add_1_r. ring.
Qed.

Lemma dens_pos a b p : 0 < p < 1 -> 0 < dens a b p.
Proof. intros. repeat apply Rmult_lt_0_compat; try apply pow_lt; try lra. apply INR_fact_lt_0.
  apply Rinv_0_lt_compat, Rmult_lt_0_compat; apply INR_fact_lt_0. Qed.
Lemma pow_pred n x : x <> 0 -> x ^ pred n * INR n = x ^ n / x * INR n.
Proof. intros. destruct n; [cbn; ring|]. cbn [pred pow]. now field. Qed.
Lemma dens_derive a b p : 0 < p < 1 -> is_derive (dens a b) p (dens a b p * (INR a / p - INR b / (1 - p))).
Proof.
  intros. eapply derive_eq. apply term_derive. unfold dens.
  transitivity (cst a b * (p ^ pred a * INR a * (1 - p) ^ b - p ^ a * ((1 - p) ^ pred b * INR b))). ring.
  rewrite !pow_pred by lra. field. lra.
Qed.

Theorem up_bowed a b : bowed (up a b) (fun p => p * dens a b p / up a b p).
Proof.
  apply (bowed_primitive (up a b) (dens a b) (fun p => p * dens a b p)
    (Derive (fun p => p * dens a b p)) (fun p => INR a + 1 + INR b - INR b * / (1 - p))); auto using up_0, fact1.
  - split.
    + intros p I. assert (J : 0 < p < 1) by lra. generalize (dens_pos a b p J). split. nra.
      eapply derive_eq. apply (Derive.is_derive_mult (fun p => p)). auto_derive; auto. now apply dens_derive. cbv beta. field. lra.
    + intros p r A B C. generalize (pos_INR b).
      assert (/ (1 - p) <= / (1 - r)) by (apply Rinv_le_contravar; lra). nra.
  - ring.
  - intros p. apply Derive_correct. unfold dens. auto_derive; auto.
Qed.

Definition slope k p := p * dens k k p / T k p - / (1 - 2 * p).
Theorem g_bowed k : bowed (g k) (slope k).
Proof.
  destruct (up_bowed k k) as [D M]. unfold g, slope, T. split.
  - intros p I. destruct (D p I) as [P _]. split. apply Rdiv_lt_0_compat; nra. diff. field. lra.
  - intros p r A B C. specialize (M p r A B C). cbv beta in M.
    assert (/ (1 - 2 * p) <= / (1 - 2 * r)) by (apply Rinv_le_contravar; lra). lra.
Qed.
