(** Facts 1 and 3 for the tail of a binomial law, which is a beta law with integer parameters.
    Identities are proved by comparing derivatives. *)
From Coq Require Import Reals Lra Lia.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Calculus Bowed.
Open Scope R_scope.
Set Bullet Behavior "Strict Subproofs".

Definition binom_cdf N j p := sum_f_R0 (fun i => choose N i * p ^ i * (1 - p) ^ (N - i)) j.

(** [Ibeta a b p] is P[Bin(a+b+1,p) > a], or I_p(a+1,b+1). Its derivative is [density a b p]. *)
Definition Ibeta a b p := 1 - binom_cdf (S (a + b)) a p.
Definition beta_const a b := INR (fact (S (a + b))) / (INR (fact a) * INR (fact b)).
Definition density a b p := beta_const a b * p ^ a * (1 - p) ^ b.

(** * The constant *)

Lemma INR_plus_1_pos n : 0 < INR n + 1.
Proof. pose proof (pos_INR n). lra. Qed.

Lemma INR_fact_S n : INR (fact (S n)) = (INR n + 1) * INR (fact n).
Proof. now rewrite fact_simpl, mult_INR, S_INR. Qed.

(** An identity of fractions whose denominators are factorials, or of the form n + 1. *)
Ltac field_nat :=
  field; repeat split; first [apply INR_fact_neq_0|apply Rgt_not_eq, INR_plus_1_pos|lra].

Lemma choose_pos n i : 0 < choose n i.
Proof. apply Rdiv_lt_0_compat; [|apply Rmult_lt_0_compat]; apply INR_fact_lt_0. Qed.

Lemma beta_const_pos a b : 0 < beta_const a b.
Proof. apply Rdiv_lt_0_compat; [|apply Rmult_lt_0_compat]; apply INR_fact_lt_0. Qed.

Lemma beta_const_sym a b : beta_const a b = beta_const b a.
Proof. unfold beta_const. now rewrite Nat.add_comm, Rmult_comm. Qed.

Lemma beta_const_0 b : beta_const 0 b = INR b + 1.
Proof. unfold beta_const. cbn [Nat.add]. rewrite INR_fact_S. cbn [fact INR]. field_nat. Qed.

Lemma beta_const_S a b : beta_const (S a) b = beta_const a b * (INR a + INR b + 2) / (INR a + 1).
Proof.
  unfold beta_const. cbn [Nat.add].
  rewrite (INR_fact_S (S _)), (INR_fact_S a), S_INR, plus_INR. field_nat.
Qed.

Lemma beta_const_shift a b : beta_const (S a) b = beta_const a (S b) * (INR b + 1) / (INR a + 1).
Proof. rewrite (beta_const_sym a), !beta_const_S, (beta_const_sym b). field_nat. Qed.

Lemma beta_const_SS k : beta_const (S k) (S k) = beta_const k k * (4 * INR k + 6) / (INR k + 1).
Proof. rewrite beta_const_S, beta_const_sym, beta_const_S, S_INR. field_nat. Qed.

Lemma choose_beta_const a b : choose (S (a + b)) a = beta_const a b / (INR b + 1).
Proof.
  unfold choose, beta_const. replace (S (a + b) - a)%nat with (S b) by lia.
  rewrite (INR_fact_S b). field_nat.
Qed.

(** * The derivative *)

Lemma monomial_derive c a b p : is_derive (fun p => c * p ^ a * (1 - p) ^ b) p
  (c * (INR a * p ^ pred a * (1 - p) ^ b - INR b * p ^ a * (1 - p) ^ pred b)).
Proof. auto_derive; [easy|]. unfold Rminus. ring. Qed.

(** The derivatives of the terms telescope. *)
Lemma binom_cdf_derive a : forall b p, is_derive (binom_cdf (S (a + b)) a) p (- density a b p).
Proof.
  induction a as [|a IH]; intros b p; unfold binom_cdf; cbn [sum_f_R0].
  - eapply is_derive_eq; [apply monomial_derive|].
    rewrite choose_beta_const. replace (S (0 + b) - 0)%nat with (S b) by lia.
    unfold density. rewrite S_INR. cbn. field_nat.
  - eapply is_derive_eq.
    + apply is_derive_Rplus; [|apply monomial_derive].
      replace (S a + b)%nat with (a + S b)%nat by lia. apply IH.
    + rewrite choose_beta_const. replace (S (S a + b) - S a)%nat with (S b) by lia.
      unfold density. rewrite beta_const_shift, !S_INR. cbn [pred pow]. field_nat.
Qed.

Theorem Ibeta_derive a b p : is_derive (Ibeta a b) p (density a b p).
Proof.
  eapply is_derive_eq.
  - apply is_derive_Rminus; [apply (is_derive_const 1)|apply binom_cdf_derive].
  - cbn. ring.
Qed.

Lemma Ibeta_ex_derive a b p : ex_derive (fun y => Ibeta a b y) p.
Proof. eexists. apply Ibeta_derive. Qed.

Lemma Ibeta_Derive a b p : Derive (fun y => Ibeta a b y) p = density a b p.
Proof. apply Derive_eq, Ibeta_derive. Qed.

(** [auto_derive] leaves this form of [INR (S n)]. *)
Lemma INR_S_unfolded n : match n with O => 1 | S _ => INR n + 1 end = INR n + 1.
Proof. apply S_INR. Qed.

(** [auto_derive] for an expression in [Ibeta]. It leaves an equation. *)
Ltac derive_Ibeta :=
  auto_derive; [repeat split; try apply Ibeta_ex_derive; try lra; auto ..|rewrite ?Ibeta_Derive].

Lemma density_pos a b p : 0 < p < 1 -> 0 < density a b p.
Proof.
  intros Hp. apply Rmult_lt_0_compat; [apply Rmult_lt_0_compat; [apply beta_const_pos|]|];
    apply pow_lt; lra.
Qed.

Lemma pow_pred n x : x <> 0 -> x ^ pred n * INR n = x ^ n / x * INR n.
Proof. intros Hx. destruct n; [cbn; ring|]. cbn [pred pow]. now field. Qed.

Lemma density_derive a b p : 0 < p < 1 ->
  is_derive (density a b) p (density a b p * (INR a / p - INR b / (1 - p))).
Proof.
  intros Hp. eapply is_derive_eq; [apply monomial_derive|].
  rewrite (Rmult_comm (INR a)), (Rmult_comm (INR b * _)), <- Rmult_assoc, !pow_pred by lra.
  unfold density. field. lra.
Qed.

(** * Values *)

Lemma Ibeta_0 a b : Ibeta a b 0 = 0.
Proof.
  unfold Ibeta, binom_cdf. generalize (S (a + b)) as N. intros N.
  induction a as [|a IH]; cbn [sum_f_R0 pow]; [|lra].
  rewrite C_n_0, Rminus_0_r, pow1. ring.
Qed.

Lemma Ibeta_1 a b : Ibeta a b 1 = 1.
Proof.
  unfold Ibeta, binom_cdf. rewrite sum_eq_R0; [ring|].
  intros i Hi. rewrite Rminus_eq_0, pow_i by lia. ring.
Qed.

Lemma Ibeta_sym a b p : Ibeta a b (1 - p) = 1 - Ibeta b a p.
Proof.
  revert p. apply (eq_by_derive _ _ (fun p => - density b a p) 0).
  - intros x. derive_Ibeta. unfold density. rewrite beta_const_sym.
    replace (1 - (1 + - x)) with x by ring. unfold Rminus. ring.
  - intros x. derive_Ibeta. ring.
  - rewrite Rminus_0_r, Ibeta_0, Ibeta_1. ring.
Qed.

Lemma Ibeta_rises a b p r : 0 <= p -> p <= r -> r <= 1 -> Ibeta a b p <= Ibeta a b r.
Proof.
  intros Hp Hpr Hr. apply (rises_by_derive _ (density a b)); auto using Ibeta_derive.
  intros x Hx. left. apply density_pos. lra.
Qed.

Lemma Ibeta_range a b p : 0 <= p <= 1 -> 0 <= Ibeta a b p <= 1.
Proof.
  intros Hp. rewrite <- (Ibeta_0 a b), <- (Ibeta_1 a b). split; apply Ibeta_rises; lra.
Qed.

(** The tail, one term at a time. *)
Lemma Ibeta_next a b p : Ibeta a (S b) p = Ibeta (S a) b p + p * density a (S b) p / (INR a + 1).
Proof.
  unfold Ibeta, binom_cdf. replace (a + S b)%nat with (S a + b)%nat by lia. cbn [sum_f_R0].
  rewrite choose_beta_const, beta_const_shift. replace (S (S a + b) - S a)%nat with (S b) by lia.
  unfold density. cbn [pow]. field_nat.
Qed.

Lemma Ibeta_last a p : Ibeta a 0 p = p * density a 0 p / (INR a + 1).
Proof.
  rewrite <- (Rplus_minus 1 p) at 1. replace (1 + (p - 1)) with (1 - (1 - p)) by ring.
  rewrite Ibeta_sym. unfold Ibeta, binom_cdf, density. cbn [sum_f_R0 Nat.add Nat.sub].
  rewrite C_n_0, beta_const_sym, beta_const_0. replace (1 - (1 - p)) with p by ring.
  cbn [pow]. field_nat.
Qed.

(** * Bounds *)

Lemma Ibeta_ge_first a b p : 0 <= p <= 1 -> p * density a b p / (INR a + 1) <= Ibeta a b p.
Proof.
  intros Hp. destruct b as [|b]; [rewrite Ibeta_last; lra|].
  rewrite Ibeta_next. pose proof (Ibeta_range (S a) b p Hp). lra.
Qed.

(** Drop the factor (1-p)^b from the density. *)
Lemma Ibeta_le_monomial a b p : 0 <= p <= 1 ->
  Ibeta a b p <= beta_const a b / (INR a + 1) * p ^ S a.
Proof.
  intros Hp. set (f y := beta_const a b / (INR a + 1) * y ^ S a - Ibeta a b y).
  enough (Hf : f 0 <= f p) by (unfold f in Hf; rewrite Ibeta_0, pow_i in Hf by lia; lra).
  apply (rises_by_derive f (fun y => beta_const a b * y ^ a * (1 - (1 - y) ^ b))); [lra| |].
  - intros y _. unfold f. derive_Ibeta. rewrite INR_S_unfolded. unfold density. field_nat.
  - intros y Hy. apply Rmult_le_pos.
    + left. apply Rmult_lt_0_compat; [apply beta_const_pos|apply pow_lt; lra].
    + assert (Hpow : (1 - y) ^ b <= 1 ^ b) by (apply pow_incr; lra). rewrite pow1 in Hpow. lra.
Qed.

Lemma Ibeta_le_leading a b v p : 0 < v -> 0 < p < 1 ->
  Ibeta a b p <= power_law (beta_const a b * v ^ S a / (INR a + 1)) (INR a + 1) v p.
Proof.
  intros Hv Hp. eapply Rle_trans; [apply Ibeta_le_monomial; lra|]. right.
  rewrite <- S_INR, power_law_pow by lra. replace p with (p / v * v) at 1 by (field; lra).
  rewrite Rpow_mult_distr. unfold Rdiv. ring.
Qed.

(** Fact 3. The slope of p^(a+1) (1-p)^b is a + 1 + b - b/(1-p), which falls. *)
Theorem Ibeta_bowed a b : bowed (Ibeta a b) (fun p => p * density a b p / Ibeta a b p).
Proof.
  set (h p := p * density a b p).
  apply (bowed_primitive (Ibeta a b) (density a b) h (Derive h)
    (fun p => INR a + 1 + INR b - INR b * / (1 - p))); auto using Ibeta_0, Ibeta_derive.
  - split.
    + intros p Hp. assert (Hin : 0 < p < 1) by lra. unfold h. split.
      * pose proof (density_pos a b p Hin). nra.
      * eapply is_derive_eq.
        { apply (Derive.is_derive_mult (fun p => p)); [now auto_derive|now apply density_derive]. }
        cbv beta. field. lra.
    + intros p r Hp Hpr Hr. pose proof (pos_INR b).
      assert (/ (1 - p) <= / (1 - r)) by (apply Rinv_le_contravar; lra). nra.
  - apply Rmult_0_l.
  - intros p. apply Derive_correct. unfold h, density. now auto_derive.
Qed.
