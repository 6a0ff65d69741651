(** Fact 9: the two tests on a piece [u,v].

    E bounds the chance of passing, and lies below a power law. Each test bounds the left side of
    the inequality by power laws, so that the ends of the piece decide. *)
From Coq Require Import Reals Lra Lia.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Calculus Bowed Vote Envelope.
Open Scope R_scope.
Set Bullet Behavior "Strict Subproofs".

(** For a power law P, 1 - P is bowed: here is the power law that touches it. *)
Lemma complement_below_tangent c y : 0 <= c < 1 ->
  1 - c * exp y <= (1 - c) * exp (- c / (1 - c) * y).
Proof.
  intros Hc. eapply Rle_trans; [|apply Rmult_le_compat_l, exp_ineq1_le; lra].
  replace ((1 - c) * _) with (1 - c * (1 + y)) by (field; lra). pose proof (exp_ineq1_le y). nra.
Qed.

Section Piece.
Variables (k j : nat) (sigma E c s x u v p : R).
Hypotheses (Hsigma : sigma_le (k + j) sigma) (Hc : 0 <= c) (HE : E <= power_law c s x p).
Hypotheses (Hu : 0 < u <= p) (Hv : p <= v < 1 / 2).

Let Hp : 0 < p < 1 / 2. Proof. lra. Qed.
Let Hsigma_c : 0 <= sigma * c. Proof. pose proof (sigma_le_pos _ _ Hsigma). nra. Qed.

(** E may be raised to its power law, as g_N <= sigma. *)
Let raise : E * sigma + (1 - E) * g (k + j) p <=
  power_law (sigma * c) s x p + (1 - power_law c s x p) * g (k + j) p.
Proof.
  replace (power_law (sigma * c) s x p) with (sigma * power_law c s x p)
    by (unfold power_law; ring).
  pose proof (Hsigma p Hp). nra.
Qed.

Theorem ratio_test :
  (forall y, y = u \/ y = v ->
     power_law (sigma * c) s x y + g (k + j) v / g k v * g k y <= g k y) ->
  E * sigma + (1 - E) * g (k + j) p <= g k p.
Proof.
  pose proof (g_ratio_rises k j p v ltac:(lra) ltac:(lra)) as Hratio.
  set (r := _ / g k v) in *. intros Hends.
  pose proof (Hends u (or_introl eq_refl)) as Hat_u.
  pose proof (Hends v (or_intror eq_refl)) as Hat_v.
  assert (Hat_p : power_law (sigma * c) s x p <= (1 - r) * g k p).
  { destruct (Rlt_dec r 1) as [Hr|Hr].
    - assert (Hscaled : forall y, power_law (sigma * c / (1 - r)) s x y + power_law 0 0 x y =
        power_law (sigma * c) s x y / (1 - r)) by (intros; unfold power_law; field; lra).
      rewrite (Rmult_comm (1 - r)). apply Rle_div_l; [lra|]. rewrite <- Hscaled.
      apply (power_laws_between _ _ _ _ _ _ _ u v p (g_bowed k)); try lra;
        [apply (Rle_div_r 0)|rewrite Hscaled; apply Rle_div_l ..]; lra.
    - (* Then r = 1, and the power law vanishes. *)
      pose proof (g_pos k v ltac:(lra)) as Hg.
      pose proof (power_law_nonneg _ s x v Hsigma_c) as Hlaw.
      assert (Hone : r = 1) by nra. rewrite Hone in *. unfold power_law in *.
      pose proof (exp_pos (s * (ln v - ln x))). replace (sigma * c) with 0 by nra. lra. }
  pose proof (Rmult_le_pos _ _ (power_law_nonneg c s x p Hc) (Rlt_le _ _ (g_pos (k + j) p Hp))).
  lra.
Qed.

Theorem tangent_test : 0 < x < 1 / 2 -> c < 1 ->
  (forall y, y = u \/ y = v ->
     power_law (sigma * c) s x y +
     power_law ((1 - c) * g (k + j) x) (g_slope (k + j) x - s * c / (1 - c)) x y <= g k y) ->
  E * sigma + (1 - E) * g (k + j) p <= g k p.
Proof.
  intros Hx Hc1 Hends. apply Rle_trans with (1 := raise).
  assert (Hheight : 0 <= (1 - c) * g (k + j) x) by (pose proof (g_pos (k + j) x Hx); nra).
  eapply Rle_trans; [|exact (power_laws_between _ _ _ _ _ _ _ u v p (g_bowed k) Hsigma_c Hheight
    Hu Hv (Hends u (or_introl eq_refl)) (Hends v (or_intror eq_refl)))].
  apply Rplus_le_compat_l.
  pose proof (bowed_below_tangent _ _ x p (g_bowed (k + j)) Hx Hp) as Hg.
  unfold power_law. set (z := ln p - ln x) in *.
  pose proof (complement_below_tangent c (s * z) (conj Hc Hc1)) as Hcomplement.
  replace ((g_slope _ _ - _) * z) with (g_slope (k + j) x * z + - c / (1 - c) * (s * z))
    by (field; lra).
  rewrite exp_plus. pose proof (exp_pos (- c / (1 - c) * (s * z))) as Hexp.
  apply (Rmult_le_compat_r (g (k + j) p)) in Hcomplement; [|left; now apply g_pos].
  apply (Rmult_le_compat_l ((1 - c) * exp (- c / (1 - c) * (s * z)))) in Hg; [lra|nra].
Qed.
End Piece.
