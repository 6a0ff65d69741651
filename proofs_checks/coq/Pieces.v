(* Facts 2 and 9: the two tests on a piece, for any bound E that lies below a power law. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Calc Binom Envelope.
Open Scope R_scope.

Definition law c s x p := c * exp (s * (ln p - ln x)).
Lemma g_pos k p : 0 < p < 1 / 2 -> 0 < g k p.
Proof. intros. now apply (g_bowed k). Qed.
Lemma T_pos k p : 0 < p < 1 / 2 -> 0 < T k p.
Proof. intros. now apply (proj1 (up_bowed k k)). Qed.

(* Fact 2: T_K / T_k rises. *)
Lemma ratio_rises k j p v : 0 < p <= v -> v < 1 / 2 -> g (k + j) p <= g (k + j) v / g k v * g k p.
Proof.
  intros I J. set (K := (k + j)%nat). set (h y := cst K K / cst k k * (y * (1 - y)) ^ j).
  assert (C : 0 < cst K K / cst k k) by (apply Rdiv_lt_0_compat; apply cst_pos).
  assert (H : forall y, dens K K y = h y * dens k k y).
  { intros y. unfold dens, h, K. rewrite Rpow_mult_distr, !pow_add. field. apply Rgt_not_eq, cst_pos. }
  assert (A : forall y, 0 < y < 1 / 2 -> T K y <= h y * T k y).
  { intros y Y. enough (h y * T k 0 - T K 0 <= h y * T k y - T K y) by (unfold T in *; rewrite !up_0 in *; lra).
    apply (rises (fun z => h y * T k z - T K z) (fun z => (h y - h z) * dens k k z)). lra.
    - intros z _. eapply derive_eq. apply dminus; [apply is_derive_scal|]; apply fact1. rewrite H. ring.
    - intros z Z. apply Rmult_le_pos; [|left; apply dens_pos; lra].
      assert ((z * (1 - z)) ^ j <= (y * (1 - y)) ^ j) by (apply pow_incr; nra). unfold h. nra. }
  assert (B : T K p / T k p <= T K v / T k v).
  { apply (rises (fun y => T K y / T k y) (fun y => (dens K K y * T k y - T K y * dens k k y) / T k y ^ 2)). lra.
    - intros y Y. apply is_derive_div; try apply fact1. apply Rgt_not_eq, T_pos; lra.
    - intros y Y. assert (Z : 0 < y < 1 / 2) by lra. generalize (A y Z) (T_pos k y Z) (dens_pos k k y ltac:(lra)). rewrite H. intros.
      apply (Rle_div_r 0); nra. }
  assert (P : 0 < p < 1 / 2) by lra. generalize (T_pos k p P) (T_pos k v ltac:(lra)) (g_pos k p P). intros.
  replace (g K p) with (T K p / T k p * g k p) by (unfold g; field; lra).
  replace (g K v / g k v) with (T K v / T k v) by (unfold g; field; lra). nra.
Qed.

(* A sum of two power laws that is below a bowed function at both ends is below it between them. *)
Theorem between f sf c s d r x u v p : bowed f sf -> 0 <= c -> 0 <= d -> 0 < u <= p -> p <= v < 1 / 2 ->
  law c s x u + law d r x u <= f u -> law c s x v + law d r x v <= f v -> law c s x p + law d r x p <= f p.
Proof.
  intros B C D I J U V. assert (P : 0 < p < 1 / 2) by lra.
  assert (K : forall y, 0 < y < 1 / 2 -> law c s x y + law d r x y <= f y ->
    law c s x p + law d r x p + (law c s x p * (s - sf p) + law d r x p * (r - sf p)) * (ln y - ln p) <= f p).
  { intros y Y H. generalize (below_tangent f sf p y B P Y). set (z := ln y - ln p). intros F.
    assert (G : forall c s, 0 <= c -> law c s x p * (1 + (s - sf p) * z) * exp (sf p * z) <= law c s x y).
    { intros c' s' C'. replace (law c' s' x y) with (law c' s' x p * exp ((s' - sf p) * z) * exp (sf p * z)).
      apply Rmult_le_compat_r. left; apply exp_pos. apply Rmult_le_compat_l, exp_ineq1_le. apply Rmult_le_pos; auto. left; apply exp_pos.
      unfold law, z. rewrite !Rmult_assoc, <- !exp_plus. do 2 f_equal. ring. }
    apply Rmult_le_reg_r with (1 := exp_pos (sf p * z)). generalize (G c s C) (G d r D). lra. }
  generalize (K u ltac:(lra) U) (K v ltac:(lra) V) (ln_le u p ltac:(lra) ltac:(lra)) (ln_le p v ltac:(lra) ltac:(lra)).
  generalize (law c s x p * (s - sf p) + law d r x p * (r - sf p)). intros w. destruct (Rle_dec 0 w); nra.
Qed.

Section Piece.
Variables (k j : nat) (sigma E c s x u v p : R).
Hypotheses (Hs : caps (k + j) sigma) (Hc : 0 <= c) (HE : E <= law c s x p) (Hu : 0 < u <= p) (Hv : p <= v < 1 / 2).
Let P : 0 < p < 1 / 2. Proof. lra. Qed.
Let sc : 0 <= sigma * c. Proof. generalize (Hs p P) (g_pos (k + j) p P). nra. Qed.

Theorem ratio_test : (forall y, y = u \/ y = v -> law (sigma * c) s x y + g (k + j) v / g k v * g k y <= g k y) ->
  E * sigma + (1 - E) * g (k + j) p <= g k p.
Proof.
  generalize (ratio_rises k j p v ltac:(lra) ltac:(lra)). set (r := _ / g k v). intros R H.
  generalize (H u (or_introl eq_refl)) (H v (or_intror eq_refl)) (Hs p P) (g_pos (k + j) p P) (g_pos k v ltac:(lra)). intros U V A B C.
  assert (Q : forall y, 0 <= law (sigma * c) s x y) by (intros; apply Rmult_le_pos; auto; left; apply exp_pos).
  assert (K : law (sigma * c) s x p <= (1 - r) * g k p).
  { destruct (Rlt_dec r 1).
    - assert (W : forall y, law (sigma * c / (1 - r)) s x y + law 0 0 x y = law (sigma * c) s x y / (1 - r)) by (intros; unfold law; field; lra).
      rewrite (Rmult_comm (1 - r)). apply Rle_div_l. lra. rewrite <- W.
      apply (between _ _ _ _ _ _ _ u v p (g_bowed k)); auto; try lra; [apply (Rle_div_r 0)|rewrite W; apply Rle_div_l ..]; lra.
    - generalize (Q v). intros. assert (r = 1) by nra. unfold law in *. generalize (exp_pos (s * (ln v - ln x))). intros.
      assert (sigma * c = 0) by nra. rewrite H3, H1. lra. }
  assert (0 <= law c s x p) by (apply Rmult_le_pos; auto; left; apply exp_pos).
  replace (law (sigma * c) s x p) with (sigma * law c s x p) in K by (unfold law; ring). nra.
Qed.

Theorem tangent_test : 0 < x < 1 / 2 -> c < 1 ->
  (forall y, y = u \/ y = v ->
     law (sigma * c) s x y + law ((1 - c) * g (k + j) x) (slope (k + j) x - s * c / (1 - c)) x y <= g k y) ->
  E * sigma + (1 - E) * g (k + j) p <= g k p.
Proof.
  intros X C H. generalize (Hs p P) (g_pos (k + j) p P) (g_pos (k + j) x X). intros A B G.
  eapply Rle_trans; [|apply (between _ _ _ _ _ _ _ u v p (g_bowed k)) with (5 := H u (or_introl eq_refl)); auto; nra].
  generalize (below_tangent _ _ x p (g_bowed (k + j)) X P). unfold law in *. set (z := ln p - ln x) in *. intros F.
  replace ((_ - _) * z) with (slope (k + j) x * z + - s * c / (1 - c) * z) by (field; lra). rewrite exp_plus.
  assert (K : 1 - c * exp (s * z) <= (1 - c) * exp (- s * c / (1 - c) * z)).
  { eapply Rle_trans; [|apply Rmult_le_compat_l, exp_ineq1_le; lra].
    replace ((1 - c) * _) with (1 - c * (1 + s * z)) by (field; lra). generalize (exp_ineq1_le (s * z)). nra. }
  assert (0 < (1 - c) * exp (- s * c / (1 - c) * z)) by (apply Rmult_lt_0_compat; [lra|apply exp_pos]).
  set (w := exp (- s * c / _ * z)) in *.
  assert ((1 - c * exp (s * z)) * g (k + j) p <= (1 - c) * w * (g (k + j) x * exp (slope (k + j) x * z))) by nra. nra.
Qed.
End Piece.
