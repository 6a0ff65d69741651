(* Facts 2 and 9: the two tests on a piece, for any bound E that lies below a power law. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Calculus Beta Envelope.
Open Scope R_scope.

Definition power_law c s x p := c * exp (s * (ln p - ln x)).
Lemma g_pos k p : 0 < p < 1 / 2 -> 0 < g k p.
Proof. intros. now apply (g_bowed k). Qed.
Lemma T_pos k p : 0 < p < 1 / 2 -> 0 < T k p.
Proof. intros. now apply (proj1 (Ibeta_bowed k k)). Qed.

(* Fact 2: T_K / T_k rises. *)
Lemma g_ratio_rises k j p v : 0 < p <= v -> v < 1 / 2 -> g (k + j) p <= g (k + j) v / g k v * g k p.
Proof.
  intros I J. set (K := (k + j)%nat). set (h y := beta_const K K / beta_const k k * (y * (1 - y)) ^ j).
  assert (C : 0 < beta_const K K / beta_const k k) by (apply Rdiv_lt_0_compat; apply beta_const_pos).
  assert (H : forall y, density K K y = h y * density k k y).
  { intros y. unfold density, h, K. rewrite Rpow_mult_distr, !pow_add. field. apply Rgt_not_eq, beta_const_pos. }
  assert (A : forall y, 0 < y < 1 / 2 -> T K y <= h y * T k y).
  { intros y Y. enough (h y * T k 0 - T K 0 <= h y * T k y - T K y) by (unfold T in *; rewrite !Ibeta_0 in *; lra).
    apply (rises_by_derive (fun z => h y * T k z - T K z) (fun z => (h y - h z) * density k k z)). lra.
    - intros z _. eapply is_derive_eq. apply is_derive_Rminus; [apply is_derive_scal|]; apply Ibeta_derive. rewrite H. ring.
    - intros z Z. apply Rmult_le_pos; [|left; apply density_pos; lra].
      assert ((z * (1 - z)) ^ j <= (y * (1 - y)) ^ j) by (apply pow_incr; nra). unfold h. nra. }
  assert (B : T K p / T k p <= T K v / T k v).
  { apply (rises_by_derive (fun y => T K y / T k y) (fun y => (density K K y * T k y - T K y * density k k y) / T k y ^ 2)). lra.
    - intros y Y. apply is_derive_div; try apply Ibeta_derive. apply Rgt_not_eq, T_pos; lra.
    - intros y Y. assert (Z : 0 < y < 1 / 2) by lra. generalize (A y Z) (T_pos k y Z) (density_pos k k y ltac:(lra)). rewrite H. intros.
      apply (Rle_div_r 0); nra. }
  assert (P : 0 < p < 1 / 2) by lra. generalize (T_pos k p P) (T_pos k v ltac:(lra)) (g_pos k p P). intros.
  replace (g K p) with (T K p / T k p * g k p) by (unfold g; field; lra).
  replace (g K v / g k v) with (T K v / T k v) by (unfold g; field; lra). nra.
Qed.

(* A sum of two power laws that is below a bowed function at both ends is below it between them. *)
Theorem power_laws_between f sf c s d r x u v p : bowed f sf -> 0 <= c -> 0 <= d -> 0 < u <= p -> p <= v < 1 / 2 ->
  power_law c s x u + power_law d r x u <= f u -> power_law c s x v + power_law d r x v <= f v -> power_law c s x p + power_law d r x p <= f p.
Proof.
  intros B C D I J U V. assert (P : 0 < p < 1 / 2) by lra.
  assert (K : forall y, 0 < y < 1 / 2 -> power_law c s x y + power_law d r x y <= f y ->
    power_law c s x p + power_law d r x p + (power_law c s x p * (s - sf p) + power_law d r x p * (r - sf p)) * (ln y - ln p) <= f p).
  { intros y Y H. generalize (bowed_below_tangent f sf p y B P Y). set (z := ln y - ln p). intros F.
    assert (G : forall c s, 0 <= c -> power_law c s x p * (1 + (s - sf p) * z) * exp (sf p * z) <= power_law c s x y).
    { intros c' s' C'. replace (power_law c' s' x y) with (power_law c' s' x p * exp ((s' - sf p) * z) * exp (sf p * z)).
      apply Rmult_le_compat_r. left; apply exp_pos. apply Rmult_le_compat_l, exp_ineq1_le. apply Rmult_le_pos; auto. left; apply exp_pos.
      unfold power_law, z. rewrite !Rmult_assoc, <- !exp_plus. do 2 f_equal. ring. }
    apply Rmult_le_reg_r with (1 := exp_pos (sf p * z)). generalize (G c s C) (G d r D). lra. }
  generalize (K u ltac:(lra) U) (K v ltac:(lra) V) (ln_le u p ltac:(lra) ltac:(lra)) (ln_le p v ltac:(lra) ltac:(lra)).
  generalize (power_law c s x p * (s - sf p) + power_law d r x p * (r - sf p)). intros w. destruct (Rle_dec 0 w); nra.
Qed.

Section Piece.
Variables (k j : nat) (sigma E c s x u v p : R).
Hypotheses (Hs : sigma_le (k + j) sigma) (Hc : 0 <= c) (HE : E <= power_law c s x p) (Hu : 0 < u <= p) (Hv : p <= v < 1 / 2).
Let P : 0 < p < 1 / 2. Proof. lra. Qed.
Let sc : 0 <= sigma * c. Proof. generalize (Hs p P) (g_pos (k + j) p P). nra. Qed.

Theorem ratio_test : (forall y, y = u \/ y = v -> power_law (sigma * c) s x y + g (k + j) v / g k v * g k y <= g k y) ->
  E * sigma + (1 - E) * g (k + j) p <= g k p.
Proof.
  generalize (g_ratio_rises k j p v ltac:(lra) ltac:(lra)). set (r := _ / g k v). intros R H.
  generalize (H u (or_introl eq_refl)) (H v (or_intror eq_refl)) (Hs p P) (g_pos (k + j) p P) (g_pos k v ltac:(lra)). intros U V A B C.
  assert (Q : forall y, 0 <= power_law (sigma * c) s x y) by (intros; apply Rmult_le_pos; auto; left; apply exp_pos).
  assert (K : power_law (sigma * c) s x p <= (1 - r) * g k p).
  { destruct (Rlt_dec r 1).
    - assert (W : forall y, power_law (sigma * c / (1 - r)) s x y + power_law 0 0 x y = power_law (sigma * c) s x y / (1 - r)) by (intros; unfold power_law; field; lra).
      rewrite (Rmult_comm (1 - r)). apply Rle_div_l. lra. rewrite <- W.
      apply (power_laws_between _ _ _ _ _ _ _ u v p (g_bowed k)); auto; try lra; [apply (Rle_div_r 0)|rewrite W; apply Rle_div_l ..]; lra.
    - generalize (Q v). intros. assert (r = 1) by nra. unfold power_law in *. generalize (exp_pos (s * (ln v - ln x))). intros.
      assert (sigma * c = 0) by nra. rewrite H3, H1. lra. }
  assert (0 <= power_law c s x p) by (apply Rmult_le_pos; auto; left; apply exp_pos).
  replace (power_law (sigma * c) s x p) with (sigma * power_law c s x p) in K by (unfold power_law; ring). nra.
Qed.

Theorem tangent_test : 0 < x < 1 / 2 -> c < 1 ->
  (forall y, y = u \/ y = v ->
     power_law (sigma * c) s x y + power_law ((1 - c) * g (k + j) x) (g_slope (k + j) x - s * c / (1 - c)) x y <= g k y) ->
  E * sigma + (1 - E) * g (k + j) p <= g k p.
Proof.
  intros X C H. generalize (Hs p P) (g_pos (k + j) p P) (g_pos (k + j) x X). intros A B G.
  eapply Rle_trans; [|apply (power_laws_between _ _ _ _ _ _ _ u v p (g_bowed k)) with (5 := H u (or_introl eq_refl)); auto; nra].
  generalize (bowed_below_tangent _ _ x p (g_bowed (k + j)) X P). unfold power_law in *. set (z := ln p - ln x) in *. intros F.
  replace ((_ - _) * z) with (g_slope (k + j) x * z + - s * c / (1 - c) * z) by (field; lra). rewrite exp_plus.
  assert (K : 1 - c * exp (s * z) <= (1 - c) * exp (- s * c / (1 - c) * z)).
  { eapply Rle_trans; [|apply Rmult_le_compat_l, exp_ineq1_le; lra].
    replace ((1 - c) * _) with (1 - c * (1 + s * z)) by (field; lra). generalize (exp_ineq1_le (s * z)). nra. }
  assert (0 < (1 - c) * exp (- s * c / (1 - c) * z)) by (apply Rmult_lt_0_compat; [lra|apply exp_pos]).
  set (w := exp (- s * c / _ * z)) in *.
  assert ((1 - c * exp (s * z)) * g (k + j) p <= (1 - c) * w * (g (k + j) x * exp (g_slope (k + j) x * z))) by nra. nra.
Qed.
End Piece.

Lemma beta_const_0 b : beta_const 0 b = INR b + 1.
Proof. unfold beta_const. cbn [Nat.add]. rewrite INR_fact_S. cbn [fact INR]. field. apply INR_fact_neq_0. Qed.
Lemma Ibeta_last a p : Ibeta a 0 p = p * density a 0 p / (INR a + 1).
Proof.
  generalize (pos_INR a). intros. transitivity (p ^ S a); [|unfold density; rewrite beta_const_sym, beta_const_0; cbn [pow]; field; lra].
  revert p. apply (eq_by_derive _ _ (density a 0) 0). apply Ibeta_derive. 2: rewrite Ibeta_0; cbn; ring.
  intros x. eapply is_derive_eq. apply (is_derive_pow (fun x => x)). auto_derive; auto. unfold density. rewrite beta_const_sym, beta_const_0, S_INR. cbn. ring.
Qed.
Lemma Ibeta_next a b p : Ibeta a (S b) p = Ibeta (S a) b p + p * density a (S b) p / (INR a + 1).
Proof.
  unfold Ibeta, binom_cdf. replace (a + S b)%nat with (S a + b)%nat by lia. cbn [sum_f_R0]. rewrite choose_beta_const, beta_const_shift.
  replace (S (S a + b) - S a)%nat with (S b) by lia. unfold density. cbn [pow]. generalize (pos_INR a) (pos_INR b). intros. field. lra.
Qed.
Lemma g_slope_lt k p : 0 < p < 1 / 2 -> g_slope k p < INR k.
Proof.
  intros I. assert (A : p * density k k p / (INR k + 1) <= T k p).
  { unfold T. generalize k at 2 5. intros [|b]; [rewrite Ibeta_last|rewrite Ibeta_next; generalize (Ibeta_range (S k) b p)]; lra. }
  generalize (T_pos k p I) (pos_INR k). intros P K. apply Rle_div_l in A; [|lra].
  assert (p * density k k p / T k p <= INR k + 1) by (apply Rle_div_l; lra).
  assert (/ 1 < / (1 - 2 * p)) by (apply Rinv_lt_contravar; lra). unfold g_slope. lra.
Qed.
Lemma Ibeta_le_leading a b v p : 0 < v -> 0 < p < 1 -> Ibeta a b p <= power_law (beta_const a b * v ^ S a / (INR a + 1)) (INR a + 1) v p.
Proof.
  intros V I. generalize (pos_INR a) (beta_const_pos a b). intros A C.
  replace (power_law _ _ _ _) with (beta_const a b / (INR a + 1) * p ^ S a).
  2: { unfold power_law. rewrite <- !Rpower_pow, S_INR by lra. unfold Rpower.
       replace (_ * ln p) with ((INR a + 1) * ln v + (INR a + 1) * (ln p - ln v)) by ring. rewrite exp_plus. field. lra. }
  set (f y := beta_const a b / (INR a + 1) * y ^ S a - Ibeta a b y). enough (f 0 <= f p) by (unfold f in *; rewrite Ibeta_0 in *; cbn [pow] in *; lra).
  apply (rises_by_derive f (fun y => beta_const a b * y ^ a * (1 - (1 - y) ^ b))). lra.
  - intros y _. eapply is_derive_eq. apply is_derive_Rminus; [|apply Ibeta_derive]. apply is_derive_scal, (is_derive_pow (fun x => x)). auto_derive; auto.
    unfold density. rewrite S_INR. cbn [pred]. field. lra.
  - intros y Y. assert (0 < y ^ a) by (apply pow_lt; lra). assert ((1 - y) ^ b <= 1 ^ b) by (apply pow_incr; lra).
    rewrite pow1 in *. apply Rmult_le_pos; nra.
Qed.
