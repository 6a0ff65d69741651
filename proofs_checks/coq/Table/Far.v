(** The last part of Fact 10: a failure at a size that is too long to write out. Past t the test
    almost surely passes, and the peak of g_N is at least 0.33993 / sqrt (N+1). *)
From Coq Require Import Reals Machin Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Facts Front Bounds.
Open Scope R_scope.

Lemma PI_lower : 3.14159 <= PI.
Proof.
  destruct (PI_2_3_7_ineq 3) as [Hsum _]. unfold tg_alt, PI_2_3_7_tg, Ratan_seq in Hsum.
  cbn [sum_f_R0 Nat.mul Nat.add] in Hsum. rewrite !INR_IZR_INZ in Hsum. cbn in Hsum. lra.
Qed.

Definition quartic y := 1 - y + y ^ 2 / 2 - y ^ 3 / 6 + y ^ 4 / 24.

Lemma exp_below_quartic y : 0 <= y -> exp (- y) <= quartic y.
Proof.
  intros Hy. apply Rmult_le_reg_r with (exp y); [apply exp_pos|].
  rewrite <- exp_plus, Rplus_opp_l.
  replace (exp 0) with (quartic 0 * exp 0) by (unfold quartic; lra).
  apply (rises_by_derive (fun x => quartic x * exp x) (fun x => x ^ 4 / 24 * exp x));
    [exact Hy| |]; intros x Hx.
  - unfold quartic. auto_derive; [easy|field].
  - pose proof (pow_le x 4). pose proof (exp_pos x). nra.
Qed.

Section Far.
Variables (K : nat) (scale : R).
Hypotheses (Hscale : scale * scale = 2 * INR K + 2) (Hlarge : 1000 <= scale).

Lemma front_below_scale a b p : (a + b = K + K)%nat -> 0 < p < 1 -> front a b p <= 0.199472 * scale.
Proof.
  intros Hsum%sum_INR Hp. eapply Rle_trans; [now apply front_max|].
  rewrite <- (sqrt_square (_ * scale)) by lra. apply sqrt_le_1_alt.
  set (M := INR a + 1 + _). assert (HM : M = scale * scale) by (unfold M; lra).
  assert (Hmeans : (INR a + 1) * (INR b + 1) <= M * M / 4).
  { pose proof (Rle_0_sqr (INR a - INR b)) as Hsquare. unfold M, Rsqr in *. lra. }
  replace (_ * (_ * scale)) with (0.199472 ^ 2 * M) by (rewrite HM; ring).
  assert (Hpos : 0 < M) by nra. pose proof PI_lower as Hpi.
  apply Rle_div_l; [nra|]. assert (Hsquare : 0 < M * M) by nra. nra.
Qed.

(** Within 3/4 of a standard deviation of 1/2, the density is below the normal one. *)
Lemma density_near_half y (z := (1 - 2 * y) * scale) : 0 <= z <= 3 / 4 ->
  density K K y <= 0.79789 * scale * quartic (z * z / 2).
Proof.
  intros Hz. set (x := 1 - 2 * y) in *. assert (Hx : 0 <= x <= 1 / 1000) by (unfold z in Hz; nra).
  assert (Hshape : (1 - x * x) ^ S K <= quartic (z * z / 2)).
  { eapply Rle_trans; [|apply exp_below_quartic; nra]. rewrite pow_as_exp by nra. apply exp_le.
    replace (z * z / 2) with (x * x * (scale * scale) / 2) by (unfold z; field).
    rewrite Hscale, S_INR. pose proof (ln_below_tangent (1 - x * x) ltac:(nra)) as Hln.
    pose proof (pos_INR K) as HK. nra. }
  assert (Hform : (1 - x * x) * density K K y = 4 * front K K (1 / 2) * (1 - x * x) ^ S K).
  { unfold front, density. rewrite !(Rmult_assoc (beta_const K K)), <- !Rpow_mult_distr.
    replace (y * (1 - y)) with (1 / 2 * (1 - 1 / 2) * (1 - x * x)) by (unfold x; field).
    rewrite (Rpow_mult_distr _ (1 - x * x)). cbn [pow]. field. }
  assert (Hbound : front K K (1 / 2) * (1 - x * x) ^ S K <= 0.199472 * scale * quartic (z * z / 2)).
  { apply Rmult_le_compat; [left; apply front_pos|apply pow_le|apply front_below_scale|];
      auto; nra. }
  pose proof (density_pos K K y ltac:(unfold x in Hx; lra)) as Hpos.
  assert (Hsmall : x * x <= 1 / 1000000) by nra. nra.
Qed.

Let r := (1 - 3 / 4 / scale) / 2.

Let r_near_half : (1 - 2 * r) * scale = 3 / 4.
Proof. unfold r. field. lra. Qed.

Lemma T_near_half : 0.226625 <= T K r.
Proof.
  set (z y := (1 - 2 * y) * scale).
  set (area u := u - u ^ 3 / 6 + u ^ 5 / 40 - u ^ 7 / 336 + u ^ 9 / 3456).
  assert (Hfalls : T K (1 / 2) + 0.79789 / 2 * area (z (1 / 2))
                   <= T K r + 0.79789 / 2 * area (z r)).
  { apply (falls_by_derive (fun y => T K y + 0.79789 / 2 * area (z y))
      (fun y => density K K y - 0.79789 * scale * quartic (z y * z y / 2))); [nra| |]; intros y Hy.
    - unfold T, area, z, quartic. generalize 0.79789. intros c. derive_Ibeta. field.
    - apply Rle_minus, density_near_half. nra. }
  replace (z (1 / 2)) with 0 in Hfalls by (unfold z; field).
  unfold z in Hfalls. rewrite T_half, r_near_half in Hfalls. unfold area in Hfalls. lra.
Qed.

Lemma peak_lower : 0.33993 / scale <= g K r.
Proof.
  assert (Hr : 0 < r < 1 / 2) by nra. pose proof T_near_half as HT.
  apply Rle_div_l; [lra|]. replace (g K r * scale) with (3 / 4 * T K r / r).
  - apply -> Rle_div_r; lra.
  - rewrite <- r_near_half. unfold g. field. lra.
Qed.

Variables (l : lemma) (t p : R).
Hypotheses (Ht : 0 < t) (Hclear : 1 <= scale * (p - t)) (Hbefore : 1 <= scale * (1 - 2 * p)).
Let Hp : t < p < 1 / 2. Proof. nra. Qed.

Let sure := 1 - 1 / (scale * (p - t) * (scale * (p - t))).

(** Chebyshev's inequality: the test passes whenever X / N is within p - t of p. *)
Lemma Pass_near_1 : sure <= Pass l t p (odd K).
Proof.
  set (N := INR (odd K)). assert (HN : scale * scale / 2 <= N /\ 0 < N).
  { unfold N. rewrite INR_odd. pose proof (pos_INR K). lra. }
  assert (Hsquare : 0 < (p - t) * (p - t)) by nra.
  assert (Hmiss : N * p * (1 - p) / (N * (p - t)) ^ 2 <= 1 - sure).
  { replace (_ / _) with (p * (1 - p) * (scale * scale) / N * (1 - sure))
      by (unfold sure; field; lra).
    rewrite <- Rmult_1_l. apply Rmult_le_compat_r.
    - enough (0 <= 1 / (scale * (p - t) * (scale * (p - t)))) by (unfold sure; lra).
      apply Rdiv_le_0_compat; nra.
    - assert (Hvariance : p * (1 - p) <= 1 / 2) by nra. apply Rle_div_l; nra. }
  assert (Hpos : 0 <= N * p * (1 - p) / (N * (p - t)) ^ 2).
  { apply Rdiv_le_0_compat; [apply Rmult_le_pos|apply pow_lt]; nra. }
  destruct l; cbn [Pass]; [lra|..];
    (eapply Rle_trans; [|apply (chebyshev_mean p _ (N * (p - t)))]); fold N; try nra; intros x.
  - apply less_range.
  - intros Hx. apply less_true. lra.
  - apply Rmult_le_pos; apply less_range.
  - intros Hx. rewrite !less_true; nra.
Qed.

Theorem far_fails k : g k p < sure * (0.33993 / scale) -> ~ Holds l (odd k) t (odd K).
Proof.
  intros Hwitness. apply (witness_fails _ _ _ _ p r); [destruct l; cbn [range]; lra|nra|nra|].
  assert (Hrisk : sure * (0.33993 / scale) <= Pass l t p (odd K) * g K r).
  { apply Rmult_le_compat; [|apply Rdiv_le_0_compat; lra|apply Pass_near_1|apply peak_lower].
    apply -> Rminus_le_0. apply Rle_div_l; nra. }
  pose proof (Pass_range l t p (odd K) ltac:(lra)) as Hchance.
  pose proof (g_pos K p ltac:(lra)) as Hg. nra.
Qed.
End Far.
