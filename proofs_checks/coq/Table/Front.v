(** The beta density in Stirling's form: a height, which is about sqrt N, times a shape that is at
    most 1. The evaluators use the form, and the chains use the bound. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Facts Stirling.
Open Scope R_scope.

(** The factor that stands in front of the continued fraction of Fact 14. *)
Definition front a b p := p * (1 - p) * density a b p.

Lemma front_pos a b p : 0 < p < 1 -> 0 < front a b p.
Proof. intros Hp. apply Rmult_lt_0_compat; [nra|now apply density_pos]. Qed.

Lemma front_mirror a b p : front b a (1 - p) = front a b p.
Proof. unfold front, density. rewrite beta_const_sym. replace (1 - (1 - p)) with p; ring. Qed.

Lemma ln_below_tangent x : 0 < x -> ln x <= x - 1.
Proof. intros Hx. pose proof (exp_ineq1_le (ln x)) as Hexp. rewrite exp_ln in Hexp; lra. Qed.

Lemma weighted_ln x y : 0 < x -> 0 < y -> y * ln (x / y) <= x - y.
Proof.
  intros Hx Hy. replace (x - y) with (y * (x / y - 1)) by (field; lra).
  apply Rmult_le_compat_l; [lra|now apply ln_below_tangent, Rdiv_lt_0_compat].
Qed.

Lemma pow_as_exp x n : 0 < x -> x ^ n = exp (INR n * ln x).
Proof. intros Hx. now rewrite <- Rpower_pow. Qed.

Section Front.
Variables a b : nat.
Let A := INR a + 1.
Let B := INR b + 1.
Let M := A + B.
Let A_large : 1 <= A. Proof. pose proof (pos_INR a). unfold A. lra. Qed.
Let B_large : 1 <= B. Proof. pose proof (pos_INR b). unfold B. lra. Qed.

Definition height := sqrt (A * B / (2 * PI * M)) * exp (mu (S a + S b) - mu (S a) - mu (S b)).
Definition log_shape p := A * ln (p * M / A) + B * ln ((1 - p) * M / B).

Theorem front_stirling p : 0 < p < 1 -> front a b p = height * exp (log_shape p).
Proof.
  intros Hp. pose proof PI_RGT_0 as Hpi. unfold height, log_shape, M.
  rewrite <- Rpower_sqrt by (apply Rdiv_lt_0_compat; nra).
  rewrite <- (exp_ln (front a b p)) by now apply front_pos.
  unfold Rpower. rewrite <- !exp_plus. f_equal.
  unfold front, mu, density, beta_const.
  replace (fact (S a + S b)) with (fact (S (S (a + b)))) by (f_equal; lia).
  rewrite (INR_fact_S (S _)), (INR_fact_S a), (INR_fact_S b), !plus_INR, !S_INR, plus_INR.
  replace (INR a + INR b + 1 + 1) with (A + B) by (unfold A, B; ring). fold A B.
  assert (Hfact := INR_fact_lt_0).
  repeat (rewrite ?ln_div, ?ln_mult, ?ln_pow by
    repeat first [apply Hfact|lra|apply pow_lt|apply Rdiv_lt_0_compat|apply Rmult_lt_0_compat]).
  unfold A, B. field.
Qed.

Lemma shape_as_power p : 0 < p < 1 ->
  exp (log_shape p) = (p * M / A) ^ S a * ((1 - p) * M / B) ^ S b.
Proof.
  intros Hp. rewrite !pow_as_exp, !S_INR by (apply Rdiv_lt_0_compat; unfold M; nra).
  apply exp_plus.
Qed.

(** A bound without logarithms, from ln y <= 2 (sqrt y - 1). *)
Lemma log_shape_le p : 0 < p < 1 ->
  log_shape p <= 2 * (A * sqrt (p * M / A) + B * sqrt ((1 - p) * M / B) - M).
Proof.
  intros Hp.
  assert (Hroot : forall y, 0 < y -> ln y <= 2 * (sqrt y - 1)).
  { intros y Hy. pose proof (sqrt_lt_R0 y Hy) as Hpos. pose proof (ln_below_tangent _ Hpos) as Hln.
    rewrite <- (sqrt_sqrt y), ln_mult at 1 by lra. lra. }
  assert (Hones : ln (p * M / A) <= 2 * (sqrt (p * M / A) - 1))
    by (apply Hroot, Rdiv_lt_0_compat; unfold M; nra).
  assert (Hzeros : ln ((1 - p) * M / B) <= 2 * (sqrt ((1 - p) * M / B) - 1))
    by (apply Hroot, Rdiv_lt_0_compat; unfold M; nra).
  apply (Rmult_le_compat_l A) in Hones; [|lra]. apply (Rmult_le_compat_l B) in Hzeros; [|lra].
  unfold log_shape, M in *. lra.
Qed.

Lemma log_shape_nonpos p : 0 < p < 1 -> log_shape p <= 0.
Proof.
  intros Hp.
  assert (HM : 0 < M) by (unfold M; lra).
  pose proof (weighted_ln (p * M) A ltac:(nra) ltac:(lra)) as Hones.
  pose proof (weighted_ln ((1 - p) * M) B ltac:(nra) ltac:(lra)) as Hzeros.
  unfold log_shape, M in *. lra.
Qed.

Lemma mu_subadditive : mu (S a + S b) <= mu (S a) + mu (S b).
Proof.
  assert (Hhalf : forall x, 1 <= x <= M -> mu_upper M / 2 <= mu_lower x).
  { intros x Hx. pose proof (mu_bounds_ordered x (proj1 Hx)) as Hbounds.
    assert (Hfalls : mu_upper M <= mu_upper x) by (apply Rinv_le_contravar; lra). lra. }
  generalize (stirling (S a)) (stirling (S b)) (stirling (S a + S b)) (Hhalf A) (Hhalf B).
  rewrite plus_INR, !S_INR. fold A B. unfold M. lra.
Qed.

Theorem front_max p : 0 < p < 1 -> front a b p <= sqrt (A * B / (2 * PI * M)).
Proof.
  intros Hp. rewrite front_stirling by exact Hp. unfold height. rewrite Rmult_assoc, <- exp_plus.
  rewrite <- Rmult_1_r. apply Rmult_le_compat_l; [apply sqrt_pos|].
  rewrite <- exp_0. apply exp_le. generalize mu_subadditive (log_shape_nonpos p Hp). lra.
Qed.
End Front.
