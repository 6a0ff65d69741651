(** Fact 6: sigma_N sqrt(N+1) decreases in N.

    docs/proofs/thresholds.md compares two of Student's laws at the same z. Here that comparison
    is written on [0,1]: the point x = 1-2p of size N+2 is matched with [X x] of size N. The
    difference of the two T is an arch with the value 0 at both ends. *)
From Coq Require Import Reals Lra Lia.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Calculus Beta Vote Envelope.
Open Scope R_scope.
Set Bullet Behavior "Strict Subproofs".

Section Step.
Variable K : nat.
Let k := INR K.
Let v := sqrt (k + 2).
Let w x := sqrt (k + 1 + x * x).
Let X x := x * v / w x.

Let k_nonneg : 0 <= k. Proof. apply pos_INR. Qed.
Let v_pos : 0 < v. Proof. apply sqrt_lt_R0. lra. Qed.
Let v_sq : v * v = k + 2. Proof. apply sqrt_sqrt. lra. Qed.
Let w_pos x : 0 < w x. Proof. apply sqrt_lt_R0. nra. Qed.
Let w_sq x : w x * w x = k + 1 + x * x. Proof. apply sqrt_sqrt. nra. Qed.

Let w_derive (x : R) : is_derive w x (x / w x).
Proof. unfold w. auto_derive; [nra|]. fold (w x). field. apply Rgt_not_eq, w_pos. Qed.

Let X_derive (x : R) : is_derive X x (v * (k + 1) / w x ^ 3).
Proof.
  pose proof (w_pos x) as Hw. eapply is_derive_eq.
  - apply (is_derive_div (fun x => x * v)); [now auto_derive|apply w_derive|lra].
  - replace (k + 1) with (w x * w x - x * x) by (rewrite w_sq; ring). field. lra.
Qed.

(** The derivative of [gap] has the sign of [ratio x - level]. *)
Let gap x := T K ((1 - X x) / 2) - T (S K) ((1 - x) / 2).
Let ratio x := (1 - x * x) * w x ^ (2 * K + 3).
Let level := 2 * v * (k + 1) ^ (K + 2) / (2 * k + 3).
Let scale x :=
  beta_const K K * (2 * k + 3) / (4 * (k + 1)) * ((1 - x * x) / 4) ^ K / w x ^ (2 * K + 3).

Let scale_pos x : 0 < x < 1 -> 0 < scale x.
Proof.
  intros Hx. apply Rdiv_lt_0_compat; [|now apply pow_lt].
  apply Rmult_lt_0_compat; [|apply pow_lt; nra].
  pose proof (beta_const_pos K K). apply Rdiv_lt_0_compat; nra.
Qed.

Let gap_derive (x : R) : is_derive gap x (scale x * (ratio x - level)).
Proof.
  pose proof (w_pos x) as Hw.
  assert (Hmatched :
    (1 - X x) / 2 * (1 - (1 - X x) / 2) = (1 - x * x) / 4 * (k + 1) * / (w x * w x)).
  { transitivity ((w x * w x - x * x * (v * v)) / (4 * (w x * w x))); [unfold X; field; lra|].
    rewrite v_sq, w_sq. field. nra. }
  unfold gap, T. auto_derive.
  - repeat apply conj; [apply Ibeta_ex_derive|eexists; apply X_derive|apply Ibeta_ex_derive|easy].
  - rewrite !Ibeta_Derive, (Derive_eq _ _ _ (X_derive x)). unfold density.
    rewrite !(Rmult_assoc (beta_const _ _)), <- !Rpow_mult_distr.
    change ((1 + - X x) * / 2) with ((1 - X x) / 2). rewrite Hmatched.
    replace ((1 + - x) * / 2 * (1 - (1 + - x) * / 2)) with ((1 - x * x) / 4) by field.
    unfold scale, ratio, level. rewrite beta_const_SS. fold k.
    rewrite (Rpow_mult_distr _ (/ _)), (Rpow_mult_distr _ (k + 1)), pow_inv.
    rewrite !(pow_add _ _ 3), (pow_add _ K 2), pow_sqr. cbn [pow].
    field. repeat split; try lra. apply pow_nonzero. nra.
Qed.

(** [ratio] starts above [level], rises, and then falls. So it crosses [level] only once. *)
Let ratio' x := x * w x ^ (2 * K + 1) * (1 - (2 * k + 5) * x * x).

Let ratio_derive (x : R) : is_derive ratio x (ratio' x).
Proof.
  pose proof (w_pos x) as Hw. unfold ratio, ratio'. eapply is_derive_eq.
  - apply (Derive.is_derive_mult (fun x => 1 - x * x)); [now auto_derive|].
    apply is_derive_pow, w_derive.
  - replace (pred (2 * K + 3)) with (S (2 * K + 1)) by lia. rewrite plus_INR, mult_INR.
    replace (2 * K + 3)%nat with (S (S (2 * K + 1))) by lia. cbn [pow INR]. fold k.
    replace k with (w x * w x - x * x - 1) by (rewrite w_sq; ring). field. lra.
Qed.

Let ratio_0 : level <= ratio 0.
Proof.
  pose proof (w_pos 0) as Hw. assert (Hsq : w 0 * w 0 = k + 1) by (rewrite w_sq; ring).
  assert (Hmeans : 2 * v * (k + 1) <= w 0 * (2 * k + 3)).
  { apply Rsqr_incr_0_var; [|nra]. rewrite !Rsqr_mult. unfold Rsqr. rewrite v_sq, Hsq. nra. }
  assert (Hpow : 0 < (k + 1) ^ K * (k + 1)) by (apply Rmult_lt_0_compat; [apply pow_lt|]; lra).
  unfold level, ratio. rewrite (pow_add _ _ 3), pow_sqr, pow_add.
  replace (w 0 ^ 3) with (w 0 * w 0 * w 0) by ring. rewrite Hsq. apply Rle_div_l; nra.
Qed.

Let ratio_crosses_once y z : 0 < y < z -> ratio y < level -> ratio z <= level.
Proof.
  intros Hyz Hy. apply Rnot_lt_le. intros Hz. enough (0 <= ratio y - level) by lra.
  apply (arch_nonneg (fun x => ratio x - level) (fun x => ratio' x - 0) 0 z); try lra.
  - intros u _. apply is_derive_Rminus; [apply ratio_derive|apply (is_derive_const level)].
  - assert (Hfactor : forall u, 0 < u -> 0 < u * w u ^ (2 * K + 1)).
    { intros u Hu. apply Rmult_lt_0_compat; auto using pow_lt. }
    unfold ratio'. intros r s Hr Hrs _ Hneg.
    assert (Hat_r : 1 < (2 * k + 5) * r * r) by (specialize (Hfactor r Hr); nra).
    assert (Hat_s : 1 < (2 * k + 5) * s * s) by (assert (r * r < s * s) by nra; nra).
    specialize (Hfactor s). nra.
Qed.

Let gap_nonneg x : 0 <= x <= 1 -> 0 <= gap x.
Proof.
  apply (arch_nonneg gap (fun x => scale x * (ratio x - level))).
  - intros y _. apply gap_derive.
  - intros y z Hy Hyz Hz Hneg.
    pose proof (scale_pos y ltac:(lra)). pose proof (scale_pos z ltac:(lra)).
    enough (ratio z <= level) by nra. apply (ratio_crosses_once y); nra.
  - unfold gap. replace (X 0) with 0 by (unfold X, Rdiv; ring). rewrite Rminus_0_r, !T_half. lra.
  - unfold gap, X, w. replace (k + 1 + 1 * 1) with (k + 2) by ring. fold v.
    replace (1 * v / v) with 1 by (field; lra).
    replace ((1 - 1) / 2) with 0 by field. rewrite !T_0. lra.
Qed.

(** It remains to compare the factors (1-2p)/p. That comes down to the convexity of w. *)
Let w_below_chord x : 0 < x < 1 -> w x <= (1 - x) * sqrt (k + 1) + x * v.
Proof.
  intros Hx. set (u := sqrt (k + 1)).
  assert (Hu : 0 < u) by (apply sqrt_lt_R0; lra).
  assert (Hu_sq : u * u = k + 1) by (apply sqrt_sqrt; lra).
  assert (Huv : k + 1 <= u * v) by (assert (u <= v) by nra; nra).
  apply Rsqr_incr_0_var; [|nra]. unfold Rsqr. rewrite w_sq.
  replace (_ * (_ + x * v))
    with ((1 - x) ^ 2 * (u * u) + 2 * (x * (1 - x)) * (u * v) + x * x * (v * v)) by ring.
  rewrite v_sq, Hu_sq. assert (0 < x * (1 - x)) by nra. clear - Huv H. nra.
Qed.

Let below_w x : 0 < x < 1 -> x * v < w x.
Proof.
  intros Hx. pose proof (w_pos x). apply Rsqr_incrst_0; [|nra|lra].
  rewrite Rsqr_mult. unfold Rsqr. rewrite v_sq, w_sq. assert (x * x < 1) by nra. nra.
Qed.

Theorem sigma_step s : sigma_le K s ->
  forall p, 0 < p < 1 / 2 -> g (S K) p * sqrt (INR K + 2) <= s * sqrt (INR K + 1).
Proof.
  intros Hs p Hp. fold k v. set (x := 1 - 2 * p). assert (Hx : 0 < x < 1) by (unfold x; lra).
  pose proof (w_pos x) as Hw. pose proof (below_w x Hx) as Hbelow.
  assert (HX : 0 < X x < 1) by (split; [apply Rdiv_lt_0_compat|apply Rlt_div_l]; nra).
  apply Rle_trans with (g K ((1 - X x) / 2) * sqrt (k + 1)).
  - pose proof (gap_nonneg x ltac:(lra)) as Hgap. unfold gap in Hgap.
    replace ((1 - x) / 2) with p in Hgap by (unfold x; field).
    pose proof (T_pos (S K) p Hp) as HT.
    unfold g. set (old := T K _) in *. set (new := T (S K) p) in *.
    replace (_ * v) with (2 * x * v * (new * / (1 - x))) by (unfold x; field; lra).
    replace (_ * sqrt _) with (2 * x * v * (old * (sqrt (k + 1) / (w x - x * v))))
      by (unfold X; field; lra).
    apply Rmult_le_compat_l; [nra|].
    apply Rmult_le_compat; [lra|left; apply Rinv_0_lt_compat; lra|lra|].
    apply Rle_div_r; [lra|]. rewrite Rmult_comm. apply Rle_div_l; [lra|].
    pose proof (w_below_chord x Hx). lra.
  - apply Rmult_le_compat_r; [apply sqrt_pos|apply Hs; lra].
Qed.
End Step.

Theorem sigma_falls K j s : sigma_le K s ->
  forall p, 0 < p < 1 / 2 -> g (j + K) p <= s * sqrt (INR K + 1) / sqrt (INR (j + K) + 1).
Proof.
  assert (Hroot : forall n, 0 < sqrt (INR n + 1)) by (intros; apply sqrt_lt_R0, INR_plus_1_pos).
  intros Hs. induction j as [|j IH]; intros p Hp; apply (proj1 (Rle_div_r _ _ _ (Hroot _))).
  - apply Rmult_le_compat_r; [apply sqrt_pos|now apply Hs].
  - cbn [Nat.add]. rewrite S_INR, Rplus_assoc. eapply Rle_trans; [now apply (sigma_step _ _ IH)|].
    right. field. apply Rgt_not_eq, Hroot.
Qed.

(** The same without roots. *)
Corollary sigma_falls_squared k K s s' : sigma_le k s -> (k <= K)%nat -> 0 <= s' ->
  s ^ 2 * (INR k + 1) <= s' ^ 2 * (INR K + 1) -> sigma_le K s'.
Proof.
  intros Hs HkK Hs' Hsquares p Hp. pose proof (sigma_falls k (K - k) s Hs p Hp) as Hg.
  rewrite Nat.sub_add in Hg by exact HkK. apply Rle_trans with (1 := Hg).
  apply Rle_div_l; [apply sqrt_lt_R0, INR_plus_1_pos|].
  apply Rsqr_incr_0_var; [|apply Rmult_le_pos; [exact Hs'|apply sqrt_pos]].
  rewrite !Rsqr_mult, !Rsqr_sqrt by (left; apply INR_plus_1_pos). unfold Rsqr. lra.
Qed.

(** sigma_3 = 0.31556... *)
Lemma sigma_three : sigma_le 1 (3156 / 10000).
Proof.
  apply (sigma_le_rational 1 (2257 / 10000)); try lra; unfold g, g_slope; expand_votes; lra.
Qed.
