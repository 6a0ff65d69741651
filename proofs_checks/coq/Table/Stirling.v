(** Stirling's formula for integers, in place of Fact 12. The remainder mu changes from n to n+1 by
    an amount that lies between the changes of two bounds, and Wallis makes its limit 0. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Facts Wallis.
Open Scope R_scope.

Definition mu n := ln (INR (fact n)) - (INR n + 1 / 2) * ln (INR n) + INR n - ln (2 * PI) / 2.
Definition mu_upper x := / (12 * x).
Definition mu_lower x := / (12 * x) - / (360 * x ^ 3).

Lemma mu_bounds_ordered x : 1 <= x ->
  mu_upper x / 2 <= mu_lower x <= mu_upper x /\ mu_upper x = / x / 12 /\ 0 < / x.
Proof.
  intros Hx. unfold mu_lower, mu_upper.
  assert (Hpos : 0 < / (360 * x ^ 3)) by (apply Rinv_0_lt_compat; nra).
  assert (Hsmall : / (360 * x ^ 3) <= / (24 * x)) by (apply Rinv_le_contravar; nra).
  replace (/ (24 * x)) with (/ (12 * x) / 2) in Hsmall by (field; lra).
  repeat split; [lra|lra|field|apply Rinv_0_lt_compat]; lra.
Qed.

Definition atanh y := (ln (1 + y) - ln (1 - y)) / 2.

Lemma atanh_0 : atanh 0 = 0.
Proof. unfold atanh. rewrite Rplus_0_r, Rminus_0_r. lra. Qed.

Lemma atanh_lower y : 0 < y < 1 -> y + y ^ 3 / 3 + y ^ 5 / 5 <= atanh y.
Proof.
  intros Hy. set (gap x := atanh x - x - x ^ 3 / 3 - x ^ 5 / 5).
  enough (Hrises : gap 0 <= gap y) by (unfold gap in Hrises; rewrite atanh_0 in Hrises; lra).
  apply (rises_by_derive gap (fun x => x ^ 6 / (1 - x * x))); [lra| |]; intros x Hx.
  - unfold gap, atanh. auto_derive; [lra|field; nra].
  - apply Rdiv_le_0_compat; [apply pow_le|]; nra.
Qed.

Lemma atanh_upper y : 0 < y < 1 -> atanh y <= y + y ^ 3 / (3 * (1 - y * y)).
Proof.
  intros Hy. set (gap x := x + x ^ 3 / (3 * (1 - x * x)) - atanh x).
  enough (Hrises : gap 0 <= gap y) by (unfold gap in Hrises; rewrite atanh_0 in Hrises; lra).
  apply (rises_by_derive gap (fun x => x ^ 4 / (3 / 2 * (1 - x * x) ^ 2))); [lra| |]; intros x Hx.
  - unfold gap, atanh. auto_derive; [nra|field; nra].
  - apply Rdiv_le_0_compat; [apply pow_le; lra|]. apply Rmult_lt_0_compat; [lra|apply pow_lt; nra].
Qed.

Lemma mu_difference n : 1 <= INR n ->
  mu n - mu (S n) = (2 * INR n + 1) * atanh (/ (2 * INR n + 1)) - 1.
Proof.
  unfold mu, atanh. rewrite INR_fact_S, S_INR. set (x := INR n). intros Hx.
  replace (1 + / _) with ((x + 1) / (x + 1 / 2)) by (field; lra).
  replace (1 - / _) with (x / (x + 1 / 2)) by (field; lra).
  rewrite (ln_mult (x + 1)), !(ln_div _ (x + 1 / 2)) by (try apply INR_fact_lt_0; lra). field.
Qed.

Lemma mu_step n : 1 <= INR n ->
  mu_lower (INR n) - mu_lower (INR (S n)) <= mu n - mu (S n)
  <= mu_upper (INR n) - mu_upper (INR (S n)).
Proof.
  intros Hx. rewrite mu_difference, S_INR by exact Hx. set (x := INR n) in *.
  set (y := / (2 * x + 1)).
  assert (Hy : 0 < y < 1).
  { split; [apply Rinv_0_lt_compat|rewrite <- Rinv_1; apply Rinv_lt_contravar]; lra. }
  split.
  - apply Rle_trans with ((2 * x + 1) * (y + y ^ 3 / 3 + y ^ 5 / 5) - 1).
    + apply Rminus_le_0. set (w := x * (x + 1)). assert (Hw : 0 < w) by (unfold w; nra).
      replace (_ - _) with ((1 + 11 * w + 10 * w ^ 2) / (360 * w ^ 3 * (2 * x + 1) ^ 4))
        by (unfold mu_lower, y, w; field; lra).
      apply Rdiv_le_0_compat; [nra|].
      apply Rmult_lt_0_compat; [apply Rmult_lt_0_compat; [lra|]|]; apply pow_lt; lra.
    + apply Rplus_le_compat_r, Rmult_le_compat_l; [lra|now apply atanh_lower].
  - replace (mu_upper x - _) with ((2 * x + 1) * (y + y ^ 3 / (3 * (1 - y * y))) - 1)
      by (unfold mu_upper, y; field; nra).
    apply Rplus_le_compat_r, Rmult_le_compat_l; [lra|now apply atanh_upper].
Qed.

Lemma mu_steps n j : 1 <= INR n ->
  mu_lower (INR n) - mu_lower (INR (j + n)) <= mu n - mu (j + n)
  <= mu_upper (INR n) - mu_upper (INR (j + n)).
Proof.
  intros Hn. induction j as [|j IH]; cbn [Nat.add]; [lra|].
  assert (Hj : 1 <= INR (j + n)) by (rewrite plus_INR; pose proof (pos_INR j); lra).
  pose proof (mu_step _ Hj) as Hstep. lra.
Qed.

Lemma wallis_by_mu n : 1 <= INR n ->
  ln (PI * INR n * even_split n ^ 2) = 2 * (mu (n + n) - 2 * mu n).
Proof.
  intros Hn. pose proof (even_split_pos n) as Hpos. pose proof PI_RGT_0 as Hpi.
  pose proof (INR_fact_lt_0 n) as Hfact. pose proof (INR_fact_lt_0 (n + n)) as Hfact2.
  assert (Hpower : 0 < 4 ^ n) by (apply pow_lt; lra).
  assert (Hsquare : 0 < INR (fact n) ^ 2) by nra.
  unfold mu. rewrite plus_INR. replace (INR n + INR n) with (2 * INR n) by ring.
  rewrite !ln_mult, ln_pow by nra. unfold even_split. rewrite ln_div, ln_mult, !ln_pow by nra.
  replace (ln 4) with (ln 2 + ln 2) by (rewrite <- ln_mult by lra; f_equal; ring).
  cbn [INR]. field.
Qed.

Lemma mu_small n : 1 <= INR n -> - / INR n <= mu n <= / INR n.
Proof.
  intros Hn. destruct (wallis n) as [Hbelow Habove].
  pose proof (even_split_pos n) as Hsplit. pose proof PI_RGT_0 as Hpi.
  assert (Hpos : 0 < PI * INR n * even_split n ^ 2) by (apply Rmult_lt_0_compat; nra).
  apply (ln_le _ _ Hpos) in Hbelow.
  assert (Hnear : ln 1 <= ln (PI * INR n * even_split n ^ 2 * exp (/ INR n / 2))).
  { apply ln_le; [lra|]. eapply Rle_trans; [|apply Rmult_le_compat_l, exp_ineq1_le; lra].
    eapply Rle_trans; [apply Habove|]. right. field. lra. }
  rewrite ln_mult, ln_exp in Hnear by auto using exp_pos.
  rewrite ln_1, wallis_by_mu in Hbelow, Hnear by exact Hn.
  pose proof (mu_steps n n Hn) as Hdouble. rewrite plus_INR in Hdouble.
  pose proof (mu_bounds_ordered _ Hn) as Hat_n.
  pose proof (mu_bounds_ordered (INR n + INR n) ltac:(lra)) as Hat_2n.
  replace (/ (INR n + INR n)) with (/ INR n / 2) in Hat_2n by (field; lra). lra.
Qed.

Theorem stirling n : 1 <= INR n -> mu_lower (INR n) <= mu n <= mu_upper (INR n).
Proof.
  intros Hn.
  enough (Hnearly : forall eps, 0 < eps ->
    mu_lower (INR n) <= mu n + eps /\ mu n <= mu_upper (INR n) + eps).
  { split; apply le_epsilon; intros eps Heps; now apply Hnearly. }
  intros eps Heps. destruct (archimed_cor1 (eps / 2)) as (j & Hsmall & Hj); [lra|].
  apply lt_0_INR in Hj. assert (Hfar : 1 <= INR (j + n)) by (rewrite plus_INR; lra).
  assert (Hinverse : / INR (j + n) <= / INR j) by (apply Rinv_le_contravar; rewrite ?plus_INR; lra).
  generalize (mu_steps n j Hn) (mu_small _ Hfar) (mu_bounds_ordered _ Hfar). lra.
Qed.
