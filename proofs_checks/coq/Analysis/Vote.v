(** Facts 1 to 3 for the error of a vote. Sizes are indexed by k, where n = 2k+1. *)
From Coq Require Import Reals Lra Lia.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Calculus Bowed Beta.
Open Scope R_scope.
Set Bullet Behavior "Strict Subproofs".

Notation odd k := (S (k + k)).

(** The chance that the vote is 1, and the excess g = L/p - 1 with its slope. *)
Definition T k := Ibeta k k.
Definition g k p := (1 - 2 * p) * T k p / p.
Definition g_slope k p := p * density k k p / T k p - / (1 - 2 * p).

Lemma odd_eq k : (2 * k + 1)%nat = odd k.
Proof. lia. Qed.

Lemma Odd_odd n : Nat.Odd n -> exists k, n = odd k.
Proof. intros [k ->]. exists k. lia. Qed.

Lemma odd_Odd k : Nat.Odd (odd k).
Proof. exists k. lia. Qed.

Lemma INR_odd k : INR (odd k) = 2 * INR k + 1.
Proof. rewrite S_INR, plus_INR. ring. Qed.

Lemma T_0 k : T k 0 = 0.
Proof. apply Ibeta_0. Qed.

Lemma T_half k : T k (1 / 2) = 1 / 2.
Proof.
  pose proof (Ibeta_sym k k (1 / 2)) as Hsym.
  replace (1 - 1 / 2) with (1 / 2) in Hsym by field. unfold T. lra.
Qed.

Lemma T_range k p : 0 <= p <= 1 / 2 -> 0 <= T k p <= 1 / 2.
Proof.
  intros Hp. rewrite <- (T_0 k), <- (T_half k). split; apply Ibeta_rises; lra.
Qed.

Lemma T_pos k p : 0 < p < 1 / 2 -> 0 < T k p.
Proof. intros Hp. now apply (proj1 (Ibeta_bowed k k)). Qed.

Lemma g_pos k p : 0 < p < 1 / 2 -> 0 < g k p.
Proof. intros Hp. pose proof (T_pos k p Hp). apply Rdiv_lt_0_compat; nra. Qed.

(** * Fact 1: L in terms of T and g *)

Theorem L_T k p : L p (odd k) = p + (1 - 2 * p) * T k p.
Proof.
  unfold L. replace (odd k / 2)%nat with k by (apply Nat.div_unique with 1%nat; lia).
  transitivity (p * (1 - Ibeta k k p) + (1 - p) * (1 - Ibeta k k (1 - p))).
  - assert (Htwice : forall x, 1 - (1 - x) = x) by (intros; ring).
    unfold Ibeta, binom_cdf. rewrite !Htwice, !scal_sum.
    f_equal; apply sum_eq; intros i _; rewrite pow_add; ring.
  - rewrite Ibeta_sym. unfold T. ring.
Qed.

Lemma L_g k p : 0 < p -> L p (odd k) = p * (1 + g k p).
Proof. intros Hp. rewrite L_T. unfold g. field. lra. Qed.

Lemma g_L k p : 0 < p -> L p (odd k) / p - 1 = g k p.
Proof. intros Hp. rewrite L_g by exact Hp. field. lra. Qed.

Lemma L_0 k : L 0 (odd k) = 0.
Proof. rewrite L_T, T_0. ring. Qed.

Lemma L_half k : L (1 / 2) (odd k) = 1 / 2.
Proof. rewrite L_T. field. Qed.

Lemma L_sym k p : L (1 - p) (odd k) = L p (odd k).
Proof. rewrite !L_T. unfold T. rewrite Ibeta_sym. ring. Qed.

(** The first two derivatives of L. *)
Definition L' k p := 1 - 2 * T k p + (1 - 2 * p) * density k k p.
Definition bend k p := (INR k + 1) * (1 - 2 * p) ^ 2 - 1.
Definition L'' k p :=
  match k with O => -4 | S j => beta_const k k * (p * (1 - p)) ^ j * bend k p end.

Lemma L_derive k (p : R) : is_derive (fun x => L x (odd k)) p (L' k p).
Proof.
  apply (is_derive_ext (fun x => x + (1 - 2 * x) * T k x)); [intros x; now rewrite L_T|].
  unfold L', T. derive_Ibeta. ring.
Qed.

Lemma L'_derive k (p : R) : is_derive (L' k) p (L'' k p).
Proof.
  unfold L', T, density. derive_Ibeta. unfold density, L'', bend. destruct k as [|j].
  - rewrite beta_const_0. cbn. ring.
  - rewrite Rpow_mult_distr. cbn [pred pow]. unfold Rminus. ring.
Qed.

(** Inside (0,1), L'' has the sign of [bend]. *)
Lemma L''_sign k p : 0 < p < 1 -> exists c, 0 < c /\ L'' k p = c * bend k p.
Proof.
  intros Hp. assert (Hpq : 0 < p * (1 - p)) by nra. destruct k as [|j].
  - exists (/ (p * (1 - p))). split; [now apply Rinv_0_lt_compat|]. unfold bend. cbn. field. lra.
  - eexists. split; [|reflexivity].
    apply Rmult_lt_0_compat; [apply beta_const_pos|now apply pow_lt].
Qed.

(** * Fact 2: more labels give a smaller error *)

Lemma T_step k p :
  T (S k) p = T k p - beta_const k k / (INR k + 1) * p ^ S k * (1 - p) ^ S k * (1 - 2 * p).
Proof.
  revert p. apply (eq_by_derive _ _ (density (S k) (S k)) 0).
  - apply Ibeta_derive.
  - intros x. unfold T. derive_Ibeta. rewrite INR_S_unfolded.
    unfold density. rewrite beta_const_SS. cbn [pow]. unfold Rminus. field_nat.
  - rewrite !T_0. cbn [pow]. ring.
Qed.

(** Eq. 4. *)
Lemma L_step k p : L p (odd k) - L p (odd (S k)) =
  choose (odd k) k * (2 * p - 1) ^ 2 * p ^ S k * (1 - p) ^ S k.
Proof. rewrite !L_T, T_step, choose_beta_const. ring. Qed.

Lemma L_falls k K p : (k <= K)%nat -> 0 <= p <= 1 -> L p (odd K) <= L p (odd k).
Proof.
  intros HkK Hp. induction HkK as [|K _ IH]; [lra|].
  enough (0 <= L p (odd K) - L p (odd (S K))) by lra. rewrite L_step.
  do 2 (apply Rmult_le_pos; [|apply pow_le; lra]).
  apply Rmult_le_pos; [left; apply choose_pos|apply pow2_ge_0].
Qed.

Lemma L_falls_strictly k p : 0 < p < 1 / 2 -> L p (odd (S k)) < L p (odd k).
Proof.
  intros Hp. apply Rminus_lt_0. rewrite L_step.
  do 2 (apply Rmult_lt_0_compat; [|apply pow_lt; lra]).
  apply Rmult_lt_0_compat; [apply choose_pos|nra].
Qed.

Lemma g_falls k K p : (k <= K)%nat -> 0 < p <= 1 -> g K p <= g k p.
Proof.
  intros HkK Hp. pose proof (L_falls k K p HkK ltac:(lra)) as HL. rewrite !L_g in HL by lra. nra.
Qed.

(** The ratio h of the two densities rises. So it stays above the ratio of the two T, which
    therefore rises too. *)
Lemma T_ratio_rises k j p v : 0 < p <= v -> v < 1 / 2 -> T (k + j) p / T k p <= T (k + j) v / T k v.
Proof.
  intros Hp Hv. set (K := (k + j)%nat).
  set (h y := beta_const K K / beta_const k k * (y * (1 - y)) ^ j).
  assert (Hdensity : forall y, density K K y = h y * density k k y).
  { intros y. unfold density, h, K. rewrite Rpow_mult_distr, !pow_add.
    field. apply Rgt_not_eq, beta_const_pos. }
  assert (Hh : forall z y, 0 < z < y -> y < 1 / 2 -> h z <= h y).
  { intros z y Hz Hy. apply Rmult_le_compat_l; [|apply pow_incr; nra].
    left. apply Rdiv_lt_0_compat; apply beta_const_pos. }
  assert (Habove : forall y, 0 < y < 1 / 2 -> T K y <= h y * T k y).
  { intros y Hy. enough (h y * T k 0 - T K 0 <= h y * T k y - T K y) by (rewrite !T_0 in *; lra).
    apply (rises_by_derive (fun z => h y * T k z - T K z) (fun z => (h y - h z) * density k k z)).
    - lra.
    - intros z _. unfold T. derive_Ibeta. rewrite Hdensity. ring.
    - intros z Hz. specialize (Hh z y). apply Rmult_le_pos; [|left; apply density_pos]; lra. }
  apply (rises_by_derive (fun y => T K y / T k y)
    (fun y => (density K K y * T k y - T K y * density k k y) / T k y ^ 2)); [lra| |].
  - intros y Hy. apply is_derive_div; try apply Ibeta_derive. apply Rgt_not_eq, T_pos. lra.
  - intros y Hy. specialize (Habove y ltac:(lra)). rewrite Hdensity.
    pose proof (T_pos k y ltac:(lra)). pose proof (density_pos k k y ltac:(lra)).
    apply (Rle_div_r 0); nra.
Qed.

Lemma g_ratio_rises k j p v : 0 < p <= v -> v < 1 / 2 ->
  g (k + j) p <= g (k + j) v / g k v * g k p.
Proof.
  intros Hp Hv. pose proof (T_pos k p ltac:(lra)). pose proof (T_pos k v ltac:(lra)).
  replace (g (k + j) p) with (T (k + j) p / T k p * g k p) by (unfold g; field; lra).
  replace (g (k + j) v / g k v) with (T (k + j) v / T k v) by (unfold g; field; lra).
  apply Rmult_le_compat_r; [left; apply g_pos; lra|now apply T_ratio_rises].
Qed.

(** * Fact 3: g is bowed, and its slope is below k *)

Lemma g_slope_falls k p r : 0 < p < r -> r < 1 / 2 -> g_slope k r < g_slope k p.
Proof.
  intros Hp Hr. pose proof (proj2 (Ibeta_bowed k k) p r) as HT. cbv beta in HT.
  assert (/ (1 - 2 * p) < / (1 - 2 * r)) by (apply Rinv_lt_contravar; nra).
  unfold g_slope, T. lra.
Qed.

Theorem g_bowed k : bowed (g k) (g_slope k).
Proof.
  split.
  - intros p Hp. split; [now apply g_pos|]. pose proof (T_pos k p Hp) as HT.
    unfold g, g_slope, T in *. derive_Ibeta. field. lra.
  - intros p r Hp [Hpr| ->] Hr; [left; now apply g_slope_falls|lra].
Qed.

Lemma g_slope_lt k p : 0 < p < 1 / 2 -> g_slope k p < INR k.
Proof.
  intros Hp. pose proof (Ibeta_ge_first k k p ltac:(lra)) as Hfirst.
  apply Rle_div_l in Hfirst; [|apply INR_plus_1_pos].
  assert (p * density k k p / T k p <= INR k + 1).
  { apply Rle_div_l; [now apply T_pos|unfold T; lra]. }
  assert (/ 1 < / (1 - 2 * p)) by (apply Rinv_lt_contravar; lra).
  unfold g_slope. lra.
Qed.

(** So g/p^k falls. *)
Lemma g_le_power k p v : 0 < p <= v -> v < 1 / 2 -> g k v <= g k p * (v / p) ^ k.
Proof.
  intros Hp Hv. rewrite <- power_law_pow by lra.
  eapply Rle_trans; [apply (bowed_below_tangent _ _ p v (g_bowed k)); lra|].
  apply Rmult_le_compat_l; [left; apply g_pos; lra|]. apply exp_le.
  pose proof (g_slope_lt k p ltac:(lra)). assert (ln p <= ln v) by (apply ln_le; lra). nra.
Qed.

Lemma g_ge_power k p v : 0 < p <= v -> v < 1 / 2 -> (p / v) ^ k * g k v <= g k p.
Proof.
  intros Hp Hv. eapply Rle_trans.
  - apply Rmult_le_compat_l; [apply pow_le, (Rle_div_r 0); lra|now apply (g_le_power k p v)].
  - rewrite Rmult_comm, Rmult_assoc, <- Rpow_mult_distr.
    replace (v / p * (p / v)) with 1 by (field; lra). rewrite pow1. lra.
Qed.

(** * Small votes, as polynomials *)

Lemma T_one p : T 0 p = p.
Proof. unfold T. rewrite Ibeta_last. unfold density. rewrite beta_const_0. cbn. field. Qed.

(** Write out each [T k p] and [density k k p] for a numeral k. *)
Ltac expand_votes :=
  unfold density; rewrite ?T_step, ?T_one, ?beta_const_SS, ?beta_const_0; cbn [INR].

Lemma T_three p : T 1 p = 3 * p ^ 2 - 2 * p ^ 3.
Proof. expand_votes. field. Qed.

Lemma T_five p : T 2 p = 10 * p ^ 3 - 15 * p ^ 4 + 6 * p ^ 5.
Proof. expand_votes. field. Qed.
