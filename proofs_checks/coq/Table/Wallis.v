(** Wallis's inequality for the central binomial coefficient. It fixes the constant in Stirling's
    formula. The integrals of sin^n fall with n, and alternate between two closed forms. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Facts.
Open Scope R_scope.

Lemma smooth_is_RInt (f : R -> R) a b :
  (forall x : R, ex_derive f x) -> is_RInt f a b (RInt f a b).
Proof.
  intros Hsmooth. apply (RInt_correct (V := R_CompleteNormedModule)), ex_RInt_continuous.
  intros x _. now apply (ex_derive_continuous f).
Qed.

Lemma integral_by_primitive (F f : R -> R) a b (v : R) :
  (forall x : R, is_derive F x (f x)) -> (forall x : R, ex_derive f x) ->
  is_RInt f a b v -> v = F b - F a.
Proof.
  intros Hprimitive Hsmooth Hv. rewrite <- (is_RInt_unique _ _ _ _ Hv).
  apply is_RInt_unique, (is_RInt_derive F); intros x _.
  - apply Hprimitive.
  - now apply (ex_derive_continuous f).
Qed.

Lemma is_RInt_combination (f h : R -> R) a b (c d u v : R) :
  is_RInt f a b u -> is_RInt h a b v -> is_RInt (fun x => c * f x - d * h x) a b (c * u - d * v).
Proof.
  intros Hu Hv.
  apply (is_RInt_minus (V := R_NormedModule)); now apply (is_RInt_scal (V := R_NormedModule)).
Qed.

Definition sine_integral n : R := RInt (fun x => sin x ^ n) 0 (PI / 2).

Lemma sine_integral_is n : is_RInt (fun x => sin x ^ n) 0 (PI / 2) (sine_integral n).
Proof. apply smooth_is_RInt. intros x. now auto_derive. Qed.

Lemma sine_integral_step n :
  sine_integral (S (S n)) = (INR n + 1) / (INR n + 2) * sine_integral n.
Proof.
  pose proof (pos_INR n) as Hn.
  enough (Hparts : (INR n + 2) * sine_integral (S (S n)) - (INR n + 1) * sine_integral n = 0).
  { apply Rmult_eq_reg_l with (INR n + 2); [field_simplify|]; lra. }
  rewrite (integral_by_primitive (fun x => - cos x * (sin x * sin x ^ n))
    (fun x => (INR n + 2) * sin x ^ S (S n) - (INR n + 1) * sin x ^ n) 0 (PI / 2) (_ - _)).
  - rewrite cos_PI2, sin_0. ring.
  - intros x. auto_derive; [easy|]. pose proof (cos2 x) as Hcos. unfold Rsqr in Hcos.
    destruct n; [|rewrite !S_INR]; cbn [pred pow INR]; ring [Hcos].
  - intros x. now auto_derive.
  - apply is_RInt_combination; apply sine_integral_is.
Qed.

Lemma sine_integral_falls n : sine_integral (S n) <= sine_integral n.
Proof.
  pose proof PI_RGT_0 as Hpi. eapply is_RInt_le; [|apply sine_integral_is ..|]; [lra|].
  intros x Hx. assert (Hsin : 0 <= sin x) by (apply sin_ge_0; lra).
  pose proof (SIN_bound x) as Hbound. pose proof (pow_le _ n Hsin) as Hpower. cbn [pow]. nra.
Qed.

(** The chance of n heads in 2n tosses. *)
Definition even_split n := INR (fact (n + n)) / (INR (fact n) ^ 2 * 4 ^ n).

Lemma even_split_pos n : 0 < even_split n.
Proof.
  apply Rdiv_lt_0_compat; [apply INR_fact_lt_0|].
  apply Rmult_lt_0_compat; apply pow_lt; [apply INR_fact_lt_0|lra].
Qed.

Lemma even_split_S n : even_split (S n) = even_split n * (2 * INR n + 1) / (2 * INR n + 2).
Proof.
  unfold even_split. replace (S n + S n)%nat with (S (S (n + n))) by lia.
  rewrite !INR_fact_S, S_INR, plus_INR. cbn [pow].
  pose proof (pos_INR n) as Hn. pose proof (INR_fact_neq_0 n) as Hfact.
  field. repeat split; try apply pow_nonzero; lra.
Qed.

Lemma sine_integral_even n : sine_integral (n + n) = PI / 2 * even_split n.
Proof.
  induction n as [|n IH].
  - rewrite (integral_by_primitive (fun x => x)) with (3 := sine_integral_is (0 + 0)).
    + unfold even_split. cbn. field.
    + intros x. cbn [Nat.add pow]. now auto_derive.
    + intros x. now auto_derive.
  - replace (S n + S n)%nat with (S (S (n + n))) by lia. pose proof (pos_INR n) as Hn.
    rewrite sine_integral_step, IH, even_split_S, plus_INR. field. lra.
Qed.

Lemma sine_integral_odd n : sine_integral (S (n + n)) = 1 / ((2 * INR n + 1) * even_split n).
Proof.
  induction n as [|n IH].
  - rewrite (integral_by_primitive (fun x => - cos x)) with (3 := sine_integral_is (S (0 + 0))).
    + rewrite cos_PI2, cos_0. unfold even_split. cbn. field.
    + intros x. cbn [Nat.add pow]. auto_derive; [easy|ring].
    + intros x. now auto_derive.
  - replace (S n + S n)%nat with (S (S (n + n))) by lia.
    pose proof (pos_INR n) as Hn. pose proof (even_split_pos n) as Hpos.
    rewrite sine_integral_step, IH, even_split_S, !S_INR, plus_INR. field. lra.
Qed.

Theorem wallis n :
  PI * INR n * even_split n ^ 2 <= 1 <= PI * (INR n + 1 / 2) * even_split n ^ 2.
Proof.
  pose proof (pos_INR n) as Hn. pose proof (even_split_pos n) as Hpos. pose proof PI_RGT_0 as Hpi.
  split.
  - pose proof (sine_integral_falls (S (n + n))) as Hfalls.
    replace (S (S (n + n))) with (S n + S n)%nat in Hfalls by lia.
    rewrite sine_integral_even, sine_integral_odd, even_split_S in Hfalls.
    apply (Rle_div_r _ 1) in Hfalls; [|nra]. eapply Rle_trans; [|apply Hfalls]. apply Rminus_le_0.
    replace (_ - _) with (PI * even_split n ^ 2 / (4 * INR n + 4)) by (field; lra).
    apply Rdiv_le_0_compat; [apply Rmult_le_pos|]; nra.
  - pose proof (sine_integral_falls (n + n)) as Hfalls.
    rewrite sine_integral_even, sine_integral_odd in Hfalls.
    apply (Rle_div_l 1) in Hfalls; [lra|nra].
Qed.
