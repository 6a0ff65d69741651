(** Recurrences for the evaluators, in place of Facts 14 and 15. Each is about integrals of
    polynomials, and can be run backward from any depth. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Facts Wallis Front.
Open Scope R_scope.

(** * The continued fraction: its terms are ratios of moments *)
Section Moments.
Variables (a b : nat) (p : R).
Let M := INR a + INR b + 2.
Let d := INR a + 1 - M * p.
Let weight r y := (p - y) ^ r * density a b y.

Definition moment r : R := RInt (weight r) 0 p.

Let weight_smooth r (y : R) : ex_derive (weight r) y.
Proof. unfold weight, density. now auto_derive. Qed.

Let moment_is r : is_RInt (weight r) 0 p (moment r).
Proof. apply smooth_is_RInt, weight_smooth. Qed.

Lemma moment_pos r : 0 < p < 1 -> 0 < moment r.
Proof.
  intros Hp. apply RInt_gt_0; [lra| |]; intros y Hy.
  - apply Rmult_lt_0_compat; [apply pow_lt|apply density_pos]; lra.
  - apply (ex_derive_continuous (weight r)), weight_smooth.
Qed.

Lemma moment_0 : moment 0 = Ibeta a b p.
Proof.
  rewrite (integral_by_primitive (Ibeta a b)) with (3 := moment_is 0).
  - rewrite Ibeta_0. ring.
  - intros y. eapply is_derive_eq; [apply Ibeta_derive|unfold weight; ring].
  - apply weight_smooth.
Qed.

(** Integrate the derivative of (p-y)^r front(y). The power 0^r keeps the end term at r = 0. *)
Theorem moment_recurrence r :
  (d + INR r * (1 - 2 * p)) * moment r + (M + INR r) * moment (S r)
  - INR r * p * (1 - p) * moment (pred r) = 0 ^ r * front a b p.
Proof.
  rewrite (integral_by_primitive
    (fun y => (p - y) ^ r * (beta_const a b * y ^ S a * (1 - y) ^ S b))
    (fun y => (d + INR r * (1 - 2 * p)) * weight r y + (M + INR r) * weight (S r) y
              - INR r * p * (1 - p) * weight (pred r) y) 0 p (_ - _)).
  - rewrite Rminus_eq_0. unfold front, density. cbn [pow]. ring.
  - intros y. eapply is_derive_eq.
    + apply (Derive.is_derive_mult (fun y => (p - y) ^ r)); [now auto_derive|].
      apply monomial_derive.
    + unfold weight, density, d, M, Rminus. rewrite !S_INR.
      destruct r; cbn [pred pow]; [cbn [INR]|]; ring.
  - intros y. unfold weight, density. now auto_derive.
  - apply (is_RInt_minus (V := R_NormedModule)); [apply (is_RInt_plus (V := R_NormedModule))|];
      apply (is_RInt_scal (V := R_NormedModule)), moment_is.
Qed.

Definition rho r := moment (S r) / moment r.
Hypothesis Hp : 0 < p < 1.

Lemma rho_pos r : 0 < rho r.
Proof. apply Rdiv_lt_0_compat; now apply moment_pos. Qed.

Lemma rho_step r (s := INR r + 1) :
  rho r = s * (p * (1 - p)) / (d + s * (1 - 2 * p) + (M + s) * rho (S r)).
Proof.
  pose proof (moment_recurrence (S r)) as Hrec. rewrite S_INR in Hrec. cbn [pow pred] in Hrec.
  pose proof (moment_pos r Hp) as Hr. pose proof (moment_pos (S r) Hp) as HSr.
  pose proof (pos_INR r) as Hs. unfold rho, s.
  replace (_ + _ * (_ / _)) with ((INR r + 1) * p * (1 - p) * moment r / moment (S r)).
  - field. lra.
  - apply Rmult_eq_reg_r with (moment (S r)); [field_simplify|]; lra.
Qed.

Lemma front_by_rho : front a b p = Ibeta a b p * (d + M * rho 0).
Proof.
  pose proof (moment_recurrence 0) as Hrec. cbn [pow INR pred] in Hrec.
  pose proof (moment_pos 0 Hp) as Hpos. rewrite <- moment_0. unfold rho. field_simplify; lra.
Qed.

Lemma Ibeta_pos : 0 < Ibeta a b p.
Proof. rewrite <- moment_0. now apply moment_pos. Qed.
End Moments.

(** * The vote near 1/2: a series of positive terms in x^2, where x = 1 - 2p *)
Section Centre.
Variables (K : nat) (p : R).
Hypothesis Hp : 0 < p < 1 / 2.
Let x := 1 - 2 * p.
Let weight s y := ((1 - 2 * y) ^ 2) ^ s * density K K y.
Let area s : R := RInt (weight s) p (1 / 2).
Let scale s := x * (x ^ 2) ^ s * front K K p.

(** What is left of the series from its term s on. *)
Definition centre s := area s / scale s.

Let weight_smooth s (y : R) : ex_derive (weight s) y.
Proof. unfold weight, density. now auto_derive. Qed.

Let area_is s : is_RInt (weight s) p (1 / 2) (area s).
Proof. apply smooth_is_RInt, weight_smooth. Qed.

Let scale_pos s : 0 < scale s.
Proof.
  apply Rmult_lt_0_compat; [|apply front_pos; lra].
  apply Rmult_lt_0_compat; [|apply pow_lt]; unfold x; nra.
Qed.

Let scale_S s : scale (S s) = x ^ 2 * scale s.
Proof. unfold scale. cbn [pow]. ring. Qed.

Let area_centre s : area s = centre s * scale s.
Proof. unfold centre. field. apply Rgt_not_eq, scale_pos. Qed.

Theorem T_by_centre : T K p = 1 / 2 - x * front K K p * centre 0.
Proof.
  generalize (area_centre 0). rewrite (integral_by_primitive (T K)) with (3 := area_is 0).
  - rewrite T_half. unfold scale. cbn [pow]. lra.
  - intros y. eapply is_derive_eq; [apply Ibeta_derive|unfold weight; ring].
  - apply weight_smooth.
Qed.

Theorem centre_step s :
  (2 * INR s + 1) * centre s = 2 + (2 * INR s + 2 * INR K + 3) * x ^ 2 * centre (S s).
Proof.
  apply Rmult_eq_reg_r with (scale s); [|apply Rgt_not_eq, scale_pos].
  enough (Hparts : (2 * INR s + 2 * INR K + 3) * area (S s) - (2 * INR s + 1) * area s
                   = - 2 * scale s).
  { rewrite !area_centre, scale_S in Hparts. lra. }
  set (outer y := 2 * (1 - 2 * y) * ((1 - 2 * y) ^ 2) ^ s).
  rewrite (integral_by_primitive (fun y => outer y * (beta_const K K * y ^ S K * (1 - y) ^ S K))
    (fun y => (2 * INR s + 2 * INR K + 3) * weight (S s) y - (2 * INR s + 1) * weight s y)
    p (1 / 2) (_ - _)).
  - unfold outer, scale, x, front, density. cbn [pow]. field.
  - intros y. eapply is_derive_eq.
    + apply (Derive.is_derive_mult outer); [unfold outer; now auto_derive|apply monomial_derive].
    + unfold outer, weight, density, Rminus. rewrite !S_INR.
      destruct s; cbn [pred pow]; [cbn [INR]|]; ring.
  - intros y. unfold weight, density. now auto_derive.
  - apply is_RInt_combination; apply area_is.
Qed.

Theorem centre_falls s : 0 <= centre (S s) <= centre s.
Proof.
  assert (Hweight : forall y, p < y < 1 / 2 -> 0 <= weight (S s) y <= x ^ 2 * weight s y).
  { intros y Hy.
    assert (Hpos : 0 <= weight s y).
    { apply Rmult_le_pos; [apply pow_le; nra|left; apply density_pos; lra]. }
    replace (weight (S s) y) with ((1 - 2 * y) ^ 2 * weight s y) by (unfold weight; cbn; ring).
    split; [apply Rmult_le_pos|apply Rmult_le_compat_r]; auto; unfold x; nra. }
  assert (Harea : 0 <= area (S s) <= x ^ 2 * area s).
  { assert (Hends : p <= 1 / 2) by lra. split.
    - apply (is_RInt_ge_0 _ _ _ _ Hends (area_is (S s))). intros y Hy. now apply Hweight.
    - apply (is_RInt_le _ _ _ _ _ _ Hends (area_is (S s))
        (is_RInt_scal _ _ _ (x ^ 2) _ (area_is s))).
      intros y Hy. now apply Hweight. }
  rewrite !area_centre in Harea.
  split; apply Rmult_le_reg_r with (1 := scale_pos (S s)); rewrite scale_S in *; lra.
Qed.
End Centre.
