(** Chains, in place of Fact 8: the binomial tail at one size bounds it at larger sizes.

    Add ones and zeros in the ratio t : 1-t. That multiplies the density by a power of
    y^t (1-y)^(1-t), which is largest at y = t. So the tail grows by at most the factor by which the
    density grows at t, and Stirling makes that about the root of the ratio of the sizes.
    If the ones exceed their share by delta, the density is first tilted back by delta. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Facts Front.
Open Scope R_scope.

Lemma Ibeta_higher_cut a b p : 0 < p < 1 -> Ibeta (S a) b p <= Ibeta a (S b) p.
Proof.
  intros Hp. rewrite (Ibeta_next a b). pose proof (density_pos a (S b) p Hp) as Hdensity.
  enough (0 <= p * density a (S b) p / (INR a + 1)) by lra.
  pose proof (pos_INR a) as Ha. apply Rdiv_le_0_compat; nra.
Qed.

Lemma Ibeta_one_more a b p : Ibeta a (S b) p = Ibeta a b p + front a b p / (INR b + 1).
Proof.
  pose proof (pos_INR b) as Hb.
  replace (front a b p / _) with (beta_const a b / (INR b + 1) * p ^ S a * (1 - p) ^ S b)
    by (unfold front, density; cbn [pow]; field; lra).
  revert p. apply (eq_by_derive _ _ (density a (S b)) 0).
  - apply Ibeta_derive.
  - intros p. eapply is_derive_eq.
    + apply is_derive_Rplus; [apply Ibeta_derive|apply monomial_derive].
    + unfold density. rewrite (beta_const_sym a (S b)), beta_const_S, (beta_const_sym b), !S_INR.
      cbn [pred pow]. field. lra.
  - rewrite !Ibeta_0. cbn [pow]. ring.
Qed.

(** A higher cut, or fewer labels, make the tail smaller. *)
Theorem Ibeta_dominates a b a' b' p : 0 < p < 1 -> (a <= a')%nat -> (a' + b' <= a + b)%nat ->
  Ibeta a' b' p <= Ibeta a b p.
Proof.
  intros Hp Hcut. revert b'. induction Hcut as [|a' _ IH]; intros b' Hsize.
  - assert (Hmore : (b' <= b)%nat) by lia. clear Hsize. induction Hmore as [|b _ IH]; [lra|].
    rewrite Ibeta_one_more. pose proof (front_pos a b p Hp) as Hfront.
    enough (0 <= front a b p / (INR b + 1)) by lra.
    pose proof (pos_INR b) as Hb. apply Rdiv_le_0_compat; lra.
  - eapply Rle_trans; [now apply Ibeta_higher_cut|apply IH; lia].
Qed.

Lemma gibbs t y : 0 < t < 1 -> 0 < y < 1 ->
  t * ln y + (1 - t) * ln (1 - y) <= t * ln t + (1 - t) * ln (1 - t).
Proof.
  intros Ht Hy. generalize (weighted_ln y t) (weighted_ln (1 - y) (1 - t)).
  rewrite !ln_div by lra. lra.
Qed.

Lemma density_as_exp a b y : 0 < y < 1 ->
  density a b y = exp (ln (beta_const a b) + INR a * ln y + INR b * ln (1 - y)).
Proof.
  intros Hy. unfold density.
  now rewrite !exp_plus, exp_ln, !pow_as_exp by (try apply beta_const_pos; lra).
Qed.

Section Step.
Variables (a b a' b' : nat) (t delta : R).
Let added := INR a' + INR (S b') - INR a - INR b.
Hypotheses (Ht : 0 < t < 1) (Hadded : 0 <= added) (Hdelta : 0 <= delta).
Hypothesis Hshare : INR a' = INR a + t * added + delta.

(** The ratio of the densities at the cuts a'+1 and a', and the tilted density. *)
Let odds y := y / (1 - y) * ((INR b' + 1) / (INR a' + 1)).
Let tilted y := density a' (S b') y * exp (- delta * ln (odds y)).

Let counts_pos : 0 < (INR b' + 1) / (INR a' + 1).
Proof. generalize (pos_INR a') (pos_INR b'). intros Ha Hb. apply Rdiv_lt_0_compat; lra. Qed.

Let odds_pos y : 0 < y < 1 -> 0 < odds y.
Proof. intros Hy. apply Rmult_lt_0_compat; [apply Rdiv_lt_0_compat; lra|exact counts_pos]. Qed.

Let below_tilted y : 0 < y < 1 ->
  (1 + delta) * density a' (S b') y - delta * density (S a') b' y <= tilted y.
Proof.
  intros Hy. pose proof (pos_INR a') as Ha.
  replace (_ - _) with (density a' (S b') y * (1 + delta * (1 - odds y))).
  - apply Rmult_le_compat_l; [left; now apply density_pos|].
    eapply Rle_trans; [|apply exp_ineq1_le].
    pose proof (ln_below_tangent _ (odds_pos y Hy)) as Hln. nra.
  - unfold density, odds. rewrite beta_const_shift. cbn [pow]. field. lra.
Qed.

Let ratio_peaks y : 0 < y < 1 -> tilted y <= tilted t / density a b t * density a b y.
Proof.
  intros Hy. unfold tilted. rewrite !density_as_exp by assumption.
  unfold Rdiv at 1. rewrite <- exp_Ropp, <- !exp_plus. apply exp_le. unfold odds.
  rewrite !(ln_mult (_ / _)), !(ln_div _ (1 - _))
    by (try exact counts_pos; try apply Rdiv_lt_0_compat; lra).
  pose proof (Rmult_le_compat_l _ _ _ Hadded (gibbs t y Ht Hy)) as Hgibbs.
  replace (INR (S b')) with (INR b + (1 - t) * added - delta) by (unfold added in *; lra).
  set (c := ln (_ / _)). rewrite Hshare. lra.
Qed.

Lemma chain_step p : 0 < p < 1 ->
  Ibeta a' (S b') p <= front a' (S b') t / front a b t * exp (delta * (/ odds t - 1)) * Ibeta a b p.
Proof.
  intros Hp. set (c := tilted t / density a b t). apply Rle_trans with (c * Ibeta a b p).
  - set (gap y := c * Ibeta a b y - ((1 + delta) * Ibeta a' (S b') y - delta * Ibeta (S a') b' y)).
    enough (Hrises : gap 0 <= gap p).
    { unfold gap in Hrises. rewrite !Ibeta_0 in Hrises.
      pose proof (Ibeta_higher_cut a' b' p Hp) as Hcut. nra. }
    apply (rises_by_derive gap (fun y =>
      c * density a b y - ((1 + delta) * density a' (S b') y - delta * density (S a') b' y)));
      [lra| |]; intros y Hy.
    + unfold gap. repeat apply is_derive_Rminus || (apply is_derive_scal, Ibeta_derive).
    + generalize (below_tilted y) (ratio_peaks y). fold c. lra.
  - apply Rmult_le_compat_r; [apply Ibeta_range; lra|]. pose proof (density_pos a b t Ht) as Hpos.
    replace c with (front a' (S b') t / front a b t * exp (delta * ln (/ odds t))).
    + apply Rmult_le_compat_l; [left; apply Rdiv_lt_0_compat; now apply front_pos|].
      apply exp_le, Rmult_le_compat_l, ln_below_tangent, Rinv_0_lt_compat, odds_pos; assumption.
    + rewrite ln_Rinv by now apply odds_pos. rewrite <- Ropp_mult_distr_r, Ropp_mult_distr_l.
      unfold c, tilted, front. field. lra.
Qed.
End Step.

(** The price of covering larger sizes, where the ones may exceed their share by up to [slack]. *)
Definition kappa a b t slack :=
  let M := INR a + INR b + 2 in
  sqrt ((M * t * (1 - t) + Rmax 0 ((INR a + 1 - t * M) * (1 - 2 * t)) + slack) / (2 * PI))
  / front a b t * exp (slack / (t * (INR b - slack))).

Lemma kappa_nonneg a b t slack : 0 < t < 1 -> 0 <= kappa a b t slack.
Proof.
  intros Ht. apply Rmult_le_pos; [|left; apply exp_pos].
  apply Rdiv_le_0_compat; [apply sqrt_pos|now apply front_pos].
Qed.

Lemma front_growth a b t M c (M' := INR a + INR b + 2) :
  0 < t < 1 -> 0 < M <= M' -> 0 <= c -> (INR a + 1 - t * M') * (1 - 2 * t) <= c ->
  front a b t <= sqrt (M' / M) * sqrt ((M * t * (1 - t) + c) / (2 * PI)).
Proof.
  intros Ht HM Hc Hoffset. pose proof PI_RGT_0 as Hpi. set (d := INR a + 1 - t * M') in *.
  eapply Rle_trans; [now apply front_max|].
  rewrite <- sqrt_mult_alt by (apply Rdiv_le_0_compat; lra). apply sqrt_le_1_alt.
  replace (INR a + 1) with (t * M' + d) by (unfold d; ring).
  replace (INR b + 1) with ((1 - t) * M' - d) by (unfold d, M'; ring). apply Rminus_le_0.
  replace (_ - _ / (2 * PI * _))
    with ((c - d * (1 - 2 * t) + c * ((M' - M) / M) + d * d / M') / (2 * PI)) by (field; lra).
  assert (Hgrowth : 0 <= (M' - M) / M) by (apply Rdiv_le_0_compat; lra).
  assert (Hsquare : 0 <= d * d / M') by (apply Rdiv_le_0_compat; nra).
  apply Rdiv_le_0_compat; nra.
Qed.

Theorem chain_bound a b a' b' t slack p (M := INR a + INR b + 2) (M' := INR a' + INR b' + 2) :
  0 < t < 1 -> 0 < p < 1 -> M <= M' -> slack < INR b -> INR a + slack <= t * (M - 1) ->
  0 <= INR a' - INR a - t * (M' - M) <= slack ->
  Ibeta a' b' p <= sqrt (M' / M) * (kappa a b t slack * Ibeta a b p).
Proof.
  intros Ht Hp HM Hroom Hcut. set (delta := INR a' - _ - _). intros Hdelta.
  pose proof (pos_INR a) as Ha. pose proof (pos_INR a') as Ha'.
  assert (Hzeros : INR b - slack <= INR b').
  { replace (INR b') with (INR b + (1 - t) * (M' - M) - delta) by (unfold delta, M, M'; ring).
    nra. }
  destruct b' as [|b']; [cbn [INR] in Hzeros; lra|].
  eapply Rle_trans; [apply (chain_step a b a' b' t delta); unfold delta, M, M' in *; lra|].
  rewrite <- (Rmult_assoc (sqrt _)). apply Rmult_le_compat_r; [apply Ibeta_range; lra|].
  unfold kappa. fold M. rewrite <- (Rmult_assoc (sqrt _)).
  apply Rmult_le_compat; [left; apply Rdiv_lt_0_compat; now apply front_pos|left; apply exp_pos| |].
  - unfold Rdiv. rewrite <- Rmult_assoc.
    apply Rmult_le_compat_r; [left; now apply Rinv_0_lt_compat, front_pos|].
    rewrite (Rplus_assoc (M * t * _)). set (offset := (INR a + 1 - t * M) * _).
    pose proof (Rmax_l 0 offset) as Hnonneg. pose proof (Rmax_r 0 offset) as Hoffset.
    apply front_growth; fold M'; [exact Ht|unfold M in *; lra|lra|].
    replace (_ * (1 - 2 * t)) with (offset + delta * (1 - 2 * t)) by (unfold offset, delta; ring).
    nra.
  - apply exp_le. rewrite S_INR in Hzeros.
    replace (/ _ - 1) with ((INR a + 1 - t * (M - 1) + delta) * / (t * (INR b' + 1)))
      by (unfold delta, M'; rewrite S_INR; field; lra).
    assert (Hinverse : 0 < / (t * (INR b' + 1)) <= / (t * (INR b - slack)))
      by (split; [apply Rinv_0_lt_compat|apply Rinv_le_contravar]; nra).
    apply Rle_trans with (delta * / (t * (INR b' + 1))).
    + apply Rmult_le_compat_l; nra.
    + apply Rmult_le_compat; lra.
Qed.
