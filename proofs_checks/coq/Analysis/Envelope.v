(* The parts of Facts 2 and 4 that a certificate needs.  The envelope is never computed. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Calculus Beta.
Open Scope R_scope.
Notation odd k := (S (k + k)).

Lemma T_half k : T k (1 / 2) = 1 / 2.
Proof. generalize (Ibeta_sym k k (1 / 2)). replace (1 - 1 / 2) with (1 / 2) by field. unfold T. lra. Qed.
Lemma Ibeta_rises a b p r : 0 <= p -> p <= r -> r <= 1 -> Ibeta a b p <= Ibeta a b r.
Proof. intros. apply (rises_by_derive _ (density a b)); auto using Ibeta_derive. intros; left; apply density_pos; lra. Qed.
Lemma Ibeta_range a b p : 0 <= p <= 1 -> 0 <= Ibeta a b p <= 1.
Proof. intros. generalize (Ibeta_rises a b 0 p) (Ibeta_rises a b p 1). rewrite Ibeta_0, Ibeta_1. lra. Qed.
Lemma T_range k p : 0 <= p <= 1 / 2 -> 0 <= T k p <= 1 / 2.
Proof. intros. generalize (Ibeta_range k k p) (Ibeta_rises k k p (1 / 2)) (T_half k). unfold T. lra. Qed.
Lemma L_sym k p : L (1 - p) (odd k) = L p (odd k).
Proof. rewrite !L_T. unfold T. rewrite Ibeta_sym. ring. Qed.
Lemma L_g k p : 0 < p -> L p (odd k) = p * (1 + g k p).
Proof. intros. rewrite L_T. unfold g. field. lra. Qed.
Lemma L_falls k K p : (k <= K)%nat -> 0 <= p <= 1 -> L p (odd K) <= L p (odd k).
Proof.
  intros H I. induction H. lra. eapply Rle_trans; [|apply IHle]. rewrite !L_T, T_step.
  assert (0 <= beta_const m m / (INR m + 1) * p ^ S m * (1 - p) ^ S m).
  { apply Rmult_le_pos; [apply Rmult_le_pos|]; try (apply pow_le; lra). left. apply Rdiv_lt_0_compat. apply beta_const_pos. generalize (pos_INR m). lra. }
  generalize (Rmult_le_pos _ _ H0 (Rle_0_sqr (1 - 2 * p))). unfold Rsqr. lra.
Qed.

(* A rising line that is above L on [0,1/2] is a concave majorant. *)
Lemma line_majorant K c s : 0 <= s -> (forall y, 0 <= y <= 1 / 2 -> L y (odd K) <= c + s * y) -> majorant (odd K) (fun y => c + s * y).
Proof.
  intros P H. split. intros x y r _ _ _. lra.
  intros y I. destruct (Rle_dec y (1 / 2)). apply H; lra. rewrite <- L_sym. specialize (H (1 - y)). nra.
Qed.
Lemma half_majorant K : majorant (odd K) (fun y => 1 / 2 + 0 * y).
Proof. apply line_majorant. lra. intros y I. rewrite L_T. generalize (T_range K y I). nra. Qed.
Lemma Lhat_spec K p : 0 <= p <= 1 -> (forall h, majorant (odd K) h -> Lhat p (odd K) <= h p) /\
  forall c, (forall h, majorant (odd K) h -> c <= h p) -> c <= Lhat p (odd K).
Proof.
  intros I. unfold Lhat. set (E y := exists h, _). destruct (Glb_Rbar_correct E) as [A B].
  assert (C : forall c, (forall h, majorant (odd K) h -> c <= h p) -> Rbar_le c (Glb_Rbar E)).
  { intros c H. apply B. intros y (h & M & ->). now apply H. }
  assert (D : forall h, majorant (odd K) h -> Rbar_le (Glb_Rbar E) (h p)) by (intros h M; apply A; now exists h).
  generalize (D _ (half_majorant K)) (C (L p (odd K)) (fun h M => proj2 M p I)). now destruct (Glb_Rbar E).
Qed.
Lemma L_le_Lhat K p : 0 <= p <= 1 -> L p (odd K) <= Lhat p (odd K).
Proof. intros I. apply Lhat_spec; auto. intros h M. now apply M. Qed.
Lemma Lhat_sym K p : 0 <= p <= 1 -> Lhat (1 - p) (odd K) <= Lhat p (odd K).
Proof.
  intros I. apply Lhat_spec; auto. intros h [C M]. replace (h p) with (h (1 - (1 - p))) by (f_equal; ring).
  apply (proj1 (Lhat_spec K (1 - p) ltac:(lra)) (fun y => h (1 - y))). split.
  - intros x y s A B D. replace (1 - (_ + _)) with ((1 - s) * (1 - x) + s * (1 - y)) by ring. apply C; lra.
  - intros x A. rewrite <- L_sym. apply M. lra.
Qed.

Definition sigma_le K s := forall p, 0 < p < 1 / 2 -> g K p <= s.
Theorem Lhat_le_line K s p : sigma_le K s -> 0 <= p <= 1 -> Lhat p (odd K) <= p * (1 + s).
Proof.
  intros H I. assert (0 < s) by (eapply Rlt_le_trans; [apply (g_bowed K)|apply (H (1 / 4))]; lra).
  replace (p * _) with (0 + (1 + s) * p) by ring. apply (proj1 (Lhat_spec K p I) (fun y => 0 + (1 + s) * y)), line_majorant. lra.
  intros y [[A| <-] [B|B]]; try lra.
  - rewrite L_g by lra. specialize (H y). nra.
  - rewrite L_T, B. lra.
  - rewrite L_T. unfold T. rewrite Ibeta_0. lra.
Qed.
Theorem chord_le_Lhat K p r : 0 < p <= r -> r <= 1 -> p * (1 + g K r) <= Lhat p (odd K).
Proof.
  intros I J. apply Lhat_spec. lra. intros h [C M].
  assert (S : 0 <= p / r <= 1) by (split; [apply Rle_div_r|apply Rle_div_l]; lra).
  assert (A : L 0 (odd K) <= h 0) by (apply M; lra). rewrite L_T in A. unfold T in A. rewrite Ibeta_0 in A.
  assert (B : L r (odd K) <= h r) by (apply M; lra). rewrite L_g in B by lra.
  specialize (C 0 r (p / r) ltac:(lra) ltac:(lra) S). replace (_ * 0 + _) with p in C by (field; lra).
  replace (p * _) with (p / r * (r * (1 + g K r))) by (field; lra). nra.
Qed.

Section PastPeak.
Variable k : nat.
Let l y := y + (1 - 2 * y) * T k y.
Let dl y := 1 - 2 * T k y + (1 - 2 * y) * density k k y.
Let l_derive (y : R) : is_derive l y (dl y).
Proof. unfold l, dl, T. auto_derive. apply Ibeta_ex_derive. rewrite Ibeta_Derive. ring. Qed.
(* L' rises and then falls. *)
Let dl_arch c x y z : 0 < x -> x <= y <= z -> z <= 1 / 2 -> c <= dl x -> c <= dl z -> c <= dl y.
Proof.
  intros A B C D E. enough (0 <= dl y - c) by lra.
  apply (arch_nonneg (fun y => dl y - c) (fun y => density k k y / (y * (1 - y)) * ((INR k + 1) * (1 - 2 * y) ^ 2 - 1)) x z); try lra.
  - intros u I. assert (J : 0 < u < 1) by lra. unfold dl, T. auto_derive.
    split; [apply Ibeta_ex_derive|split; [eexists; now apply density_derive|auto]].
    rewrite Ibeta_Derive, (Derive_eq _ _ _ (density_derive k k u J)). field. lra.
  - intros u v U V Z H.
    assert (P : forall u, 0 < u < 1 -> 0 < density k k u / (u * (1 - u))) by (intros w J; apply Rdiv_lt_0_compat; [now apply density_pos|nra]).
    assert ((INR k + 1) * (1 - 2 * u) ^ 2 - 1 < 0) by (specialize (P u); nra).
    assert ((1 - 2 * v) ^ 2 <= (1 - 2 * u) ^ 2) by nra.
    assert ((INR k + 1) * (1 - 2 * v) ^ 2 - 1 < 0) by (generalize (pos_INR k); nra). specialize (P v). nra.
Qed.
Theorem Lhat_past_peak K p : (k <= K)%nat -> 0 < p < 1 / 2 -> g_slope k p < 0 -> Lhat p (odd K) <= L p (odd k).
Proof.
  intros HK I H. assert (P : 0 < T k p) by now apply (proj1 (Ibeta_bowed _ _)).
  assert (l0 : l 0 = 0) by (unfold l, T; rewrite Ibeta_0; ring).
  assert (A : 0 < l p - dl p * p).
  { replace (_ - _) with (- g_slope k p * ((1 - 2 * p) * T k p)) by (unfold g_slope, l, dl; field; lra). apply Rmult_lt_0_compat; nra. }
  rewrite L_T. fold (l p). replace (l p) with (l p - dl p * p + dl p * p) by ring.
  apply (proj1 (Lhat_spec K p ltac:(lra)) (fun y => l p - dl p * p + dl p * y)), line_majorant.
  { generalize (T_range k p) (density_pos k k p). unfold dl. nra. }
  intros y J. eapply Rle_trans. apply (L_falls k); auto; lra. rewrite L_T. fold (l y).
  set (D y := l p - dl p * p + dl p * y - l y). enough (0 <= D y) by (unfold D in *; lra).
  assert (DD : forall y : R, is_derive D y (dl p - dl y)) by (intros; apply is_derive_Rminus; auto; auto_derive; auto; ring).
  destruct (Rle_dec y p).
  - apply (arch_nonneg D (fun y => dl p - dl y) 0 p); auto; unfold D; try lra.
    intros u v U V Z N. generalize (dl_arch (dl p) u v p). lra.
  - replace 0 with (D p) by (unfold D; ring). apply (rises_by_derive D (fun y => dl p - dl y)); auto. lra.
    intros z Z. destruct (MVT_cor2 l dl 0 p) as (u & E & U). lra. intros; now apply is_derive_Reals.
    assert (dl p < dl u) by nra.
    generalize (dl_arch (Rmin (dl u) (dl z)) u p z ltac:(lra) ltac:(lra) ltac:(lra) (Rmin_l _ _) (Rmin_r _ _)).
    unfold Rmin. destruct Rle_dec; lra.
Qed.
End PastPeak.

(* The last claim of Fact 4. *)
Theorem Lhat_beyond k K s e p : (k <= K)%nat -> sigma_le K s -> s <= g k e -> 0 < e < 1 / 2 -> e <= p <= 1 / 2 ->
  Lhat p (odd K) <= L p (odd k).
Proof.
  intros HK C H E [A [B|B]].
  - destruct (Rlt_dec (g_slope k p) 0). apply Lhat_past_peak; auto; lra.
    eapply Rle_trans. apply (Lhat_le_line K s); auto; lra. rewrite L_g by lra.
    assert (I : 0 < p < 1 / 2) by lra. generalize (bowed_below_tangent _ _ p e (g_bowed k) I E) (proj1 (proj1 (g_bowed k) p I)). intros F G.
    assert (ln e <= ln p) by (apply ln_le; lra).
    assert (exp (g_slope k p * (ln e - ln p)) <= 1) by (rewrite <- exp_0; apply exp_le; nra).
    assert (s <= g k p) by nra. nra.
  - eapply Rle_trans. apply (proj1 (Lhat_spec K p ltac:(lra)) _ (half_majorant K)). rewrite L_T, B. lra.
Qed.

Theorem sigma_le_tangent K r : 0 < r < 1 / 2 -> 0 <= g_slope K r -> sigma_le K (g K r * exp (g_slope K r * (1 / (2 * r) - 1))).
Proof.
  intros I S p J. eapply Rle_trans. apply (bowed_below_tangent _ _ r p (g_bowed K) I J).
  apply Rmult_le_compat_l. left; now apply (g_bowed K). apply exp_le, Rmult_le_compat_l; auto.
  generalize (exp_ineq1_le (ln (p / r))). rewrite exp_ln, ln_div by (try apply Rdiv_lt_0_compat; lra).
  assert (p / r <= 1 / (2 * r)); [|lra]. apply Rle_div_l. lra. replace (1 / (2 * r) * r) with (1 / 2) by (field; lra). lra.
Qed.
