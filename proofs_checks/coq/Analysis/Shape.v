(** The shape of L: Lemmas 2, 3, 4 and 6, and the envelope. *)
From Coq Require Import Reals Lra Lia.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Facts.
Open Scope R_scope.
Set Bullet Behavior "Strict Subproofs".

Theorem L_values : L_values_statement.
Proof. split; [rewrite (L_T 1), T_three|intros p; rewrite (L_T 0), T_one]; field. Qed.

Theorem L_symmetric : L_symmetric_statement.
Proof. intros n p [k ->]%Odd_odd. apply L_sym. Qed.

(** * Lemma 2 *)

Theorem lemma_2 : lemma_2_statement.
Proof.
  intros k p Hp. cbv zeta. replace (2 * k + 1 + 2)%nat with (odd (S k)) by lia.
  rewrite odd_eq, Nat.add_1_r. split; [apply L_step|].
  pose proof (L_falls k (S k) p ltac:(lia) Hp). lra.
Qed.

Theorem lemma_2_monotone : lemma_2_monotone_statement.
Proof. intros n N p [k ->]%Odd_odd [K ->]%Odd_odd Hle. apply L_falls. lia. Qed.

(** * Lemma 3. L exceeds the Bayes error by p g(p), which Fact 6 bounds. *)

Lemma excess_rate k p : 0 <= p <= 1 / 2 -> L p (odd k) - p <= 1 / (2 * sqrt (INR (odd k) + 2)).
Proof.
  intros Hp. pose proof (pos_INR k) as Hk. rewrite INR_odd. set (root := sqrt _).
  assert (Hroot : 0 < root) by (apply sqrt_lt_R0; lra).
  assert (Hsq : root ^ 2 = 2 * INR k + 1 + 2) by (apply pow2_sqrt; lra).
  assert (Hinv : 0 < / root) by now apply Rinv_0_lt_compat.
  destruct (Nat.eq_dec k 0) as [->|Hk1].
  - rewrite L_T, T_one. cbn [INR] in Hsq. pose proof (pow2_ge_0 (p - 1 / 4)).
    apply Rle_trans with (1 / 8); [lra|]. apply -> Rle_div_r; nra.
  - assert (Hsigma : sigma_le k (/ root)).
    { apply (sigma_falls_squared 1 k _ _ sigma_three); [lia|lra|].
      rewrite pow_inv, Hsq, (Rmult_comm (/ _)). apply -> Rle_div_r; cbn [INR]; lra. }
    pose proof (L_le_Lhat k p ltac:(lra)). pose proof (Lhat_le_line k _ p Hsigma ltac:(lra)).
    replace (1 / (2 * root)) with (/ root / 2) by (field; lra). nra.
Qed.

Theorem lemma_3_rate : lemma_3_rate_statement.
Proof.
  intros n p [k ->]%Odd_odd Hp.
  assert (Hhalf : forall y, 0 <= y <= 1 / 2 ->
    0 <= L y (odd k) - y <= 1 / (2 * sqrt (INR (odd k) + 2))).
  { intros y Hy. split; [|now apply excess_rate]. rewrite L_T. pose proof (T_range k y Hy). nra. }
  unfold Rmin. destruct Rle_dec; [|rewrite <- L_sym]; apply Hhalf; lra.
Qed.

Theorem lemma_3 : lemma_3_statement.
Proof.
  intros eps Heps. destruct (INR_unbounded ((1 / eps) ^ 2)) as [n0 Hn0].
  exists n0. intros n p Hn Hlarge%le_INR Hp.
  destruct (lemma_3_rate n p Hn Hp) as [Hlower Hupper]. rewrite Rabs_pos_eq by exact Hlower.
  assert (Hinv : 0 < 1 / eps) by (apply Rdiv_lt_0_compat; lra).
  assert (Hroot : 1 / eps <= sqrt (INR n + 2)).
  { rewrite <- (sqrt_pow2 (1 / eps)) by lra. apply sqrt_le_1_alt. lra. }
  apply Rle_lt_trans with (1 := Hupper), Rlt_div_l; [lra|]. apply Rle_div_l in Hroot; lra.
Qed.

(** * Lemma 4, by the sign of L'' *)

Lemma concave_by_derive (f d : R -> R) a b : (forall z : R, is_derive f z (d z)) ->
  (forall u v, a <= u -> u < v -> v <= b -> d v <= d u) -> concave_on a b f.
Proof.
  intros Hd Hfalls x y s Hx Hy Hs. set (z := (1 - s) * x + s * y).
  assert (Hz : a <= z <= b) by (unfold z; nra).
  assert (Htangent : forall u, a <= u <= b -> f u <= f z + d z * (u - z)).
  { intros u Hu. apply (below_tangent f d z u Hd); intros w Hw; apply Hfalls; lra. }
  apply Rle_trans with ((1 - s) * (f z + d z * (x - z)) + s * (f z + d z * (y - z))).
  - apply Rplus_le_compat; apply Rmult_le_compat_l; auto; lra.
  - unfold z. lra.
Qed.

Lemma convex_by_derive (f d : R -> R) a b : (forall z : R, is_derive f z (d z)) ->
  (forall u v, a <= u -> u < v -> v <= b -> d u < d v) -> strictly_convex_on a b f.
Proof.
  intros Hd Hrises x y s Hx Hxy Hy Hs. set (z := (1 - s) * x + s * y).
  assert (Hz : x < z < y) by (unfold z; nra).
  destruct (mean_value f d x z) as (u & Hleft & Hu); [lra|auto|].
  destruct (mean_value f d z y) as (v & Hright & Hv); [lra|auto|].
  assert (Hgain : 0 < s * (1 - s) * (y - x) * (d v - d u)).
  { specialize (Hrises u v). repeat apply Rmult_lt_0_compat; lra. }
  replace (f x) with (f z - d u * (z - x)) by lra. replace (f y) with (f z + d v * (y - z)) by lra.
  unfold z in *. lra.
Qed.

(** L'' changes sign at 1/2 - r and 1/2 + r. *)
Lemma inflection k : let r := 1 / sqrt (2 * (INR (odd k) + 1)) in
  0 < r <= 1 / 2 /\
  forall p, 0 < p < 1 -> exists c, 0 < c /\ L'' k p = c * ((p - 1 / 2) ^ 2 - r ^ 2).
Proof.
  pose proof (pos_INR k) as Hk. rewrite INR_odd. set (root := sqrt _). intros r.
  assert (Hroot : 0 < root) by (apply sqrt_lt_R0; lra).
  assert (Hsq : root ^ 2 = 4 * (INR k + 1)) by (unfold root; rewrite pow2_sqrt; lra).
  split.
  - split; [apply Rdiv_lt_0_compat|apply Rle_div_l]; nra.
  - intros p Hp. destruct (L''_sign k p Hp) as (c & Hc & ->). exists (c * root ^ 2).
    split; [nra|]. unfold bend, r. replace (INR k + 1) with (root ^ 2 / 4) by lra. field. lra.
Qed.

Theorem lemma_4 : lemma_4_statement.
Proof.
  intros n [k ->]%Odd_odd r. destruct (inflection k) as [Hr Hsign]. fold r in Hr, Hsign.
  split; [exact Hr|]. split; [|split].
  - apply (concave_by_derive _ _ _ _ (L_derive k)). intros u v Hu Huv Hv.
    apply (falls_by_derive _ (L'' k)); [lra|auto using L'_derive|]. intros p Hp.
    destruct (Hsign p) as (c & Hc & ->); [lra|]. assert ((p - 1 / 2) ^ 2 <= r ^ 2) by nra. nra.
  - apply (convex_by_derive _ _ _ _ (L_derive k)). intros u v Hu Huv Hv.
    apply (rises_strictly _ (L'' k)); [lra|auto using L'_derive|]. intros p Hp.
    destruct (Hsign p) as (c & Hc & ->); [lra|]. apply Rmult_lt_0_compat; nra.
  - apply (convex_by_derive _ _ _ _ (L_derive k)). intros u v Hu Huv Hv.
    apply (rises_strictly _ (L'' k)); [lra|auto using L'_derive|]. intros p Hp.
    destruct (Hsign p) as (c & Hc & ->); [lra|]. apply Rmult_lt_0_compat; nra.
Qed.

Theorem lemma_4_curvature : lemma_4_curvature_statement.
Proof.
  intros k p Hk. cbv zeta. rewrite odd_eq.
  assert (Hconst : INR (odd k) * choose (2 * k) k = beta_const k k).
  { unfold choose, beta_const. replace (2 * k - k)%nat with k by lia.
    replace (2 * k)%nat with (k + k)%nat by lia. rewrite INR_fact_S, S_INR. field_nat. }
  rewrite Hconst. apply (is_derive_ext (L' k)); [intros x; symmetry; apply Derive_eq, L_derive|].
  apply is_derive_eq with (1 := L'_derive k p). destruct k as [|j]; [lia|].
  now replace (S j - 1)%nat with j by lia.
Qed.

(** * The envelope *)

Theorem Lhat_least_majorant : Lhat_least_majorant_statement.
Proof. intros N [K ->]%Odd_odd. split; [apply Lhat_majorant|apply Lhat_le]. Qed.

Theorem Lhat_values : Lhat_values_statement.
Proof.
  split; [rewrite (L_T 1), T_three; field|]. split.
  - eapply Rle_trans; [|apply (chord_le_Lhat 1 (1 / 10) (9 / 40)); lra].
    unfold g. rewrite T_three. lra.
  - eapply Rle_trans; [apply (Lhat_le_line 1 _ _ sigma_three)|]; lra.
Qed.

(** For N >= 3, g has a peak. For p L' - L rises from 0 while L is convex, and ends at -1/2. *)
Lemma peak_exists K : (1 <= K)%nat -> exists r, 0 < r < 1 / 2 /\ r * L' K r = L r (odd K).
Proof.
  intros HK%le_INR. cbn [INR] in HK. set (h p := L p (odd K) - p * L' K p).
  assert (Hh : forall p : R, is_derive h p (- (p * L'' K p))).
  { intros p. eapply is_derive_eq.
    - apply is_derive_Rminus; [apply L_derive|].
      apply (Derive.is_derive_mult (fun p => p)); [now auto_derive|apply L'_derive].
    - cbv beta. ring. }
  assert (Hstart : h (1 / 8) < 0).
  { destruct (mean_value h _ 0 (1 / 8) ltac:(lra) (fun p _ => Hh p)) as (p & Hdiff & Hp).
    destruct (L''_sign K p) as (c & Hc & Hsign); [lra|].
    assert (Hbend : 0 < bend K p) by (unfold bend; assert (9 / 16 < (1 - 2 * p) ^ 2) by nra; nra).
    assert (0 < p * L'' K p) by (apply Rmult_lt_0_compat; nra).
    unfold h at 2 in Hdiff. rewrite L_0 in Hdiff. lra. }
  assert (Hend : h (1 / 2) = 1 / 2) by (unfold h, L'; rewrite L_half, T_half; field).
  destruct (IVT h (1 / 8) (1 / 2)) as (r & Hr & Hzero); try lra.
  - intros p. apply derivable_continuous_pt, ex_derive_Reals_0. eexists. apply Hh.
  - exists r. assert (r <> 1 / 2) by (intros ->; lra). unfold h in Hzero. lra.
Qed.

Lemma tangent_at_peak K p : 0 < p < 1 / 2 -> p * L' K p = L p (odd K) <-> g_slope K p = 0.
Proof.
  intros Hp. pose proof (tangent_height K p Hp) as Hheight.
  assert (0 < (1 - 2 * p) * T K p) by (pose proof (T_pos K p Hp); nra). split; nra.
Qed.

Theorem envelope : envelope_statement.
Proof.
  intros N [K ->]%Odd_odd. split; [apply Lhat_mirror|]. split.
  - intros HK p Hp. replace K with 0%nat by lia.
    apply Rle_antisym; [now apply Lhat_le_one|now apply L_le_Lhat].
  - intros HK. destruct (peak_exists K) as (r & Hr & Hpeak); [lia|].
    apply (tangent_at_peak K r Hr) in Hpeak.
    assert (Hsigma : sigma_le K (g K r)) by (apply (sigma_le_rational K r); rewrite ?Hpeak;
      pose proof (g_pos K r Hr); lra).
    exists r. split; [exact Hr|]. split; [|split].
    + intros p Hp. rewrite (Derive_eq _ _ _ (L_derive K p)), (tangent_at_peak K p Hp).
      pose proof (g_slope_falls K p r). pose proof (g_slope_falls K r p).
      split; [lra|now intros ->].
    + intros p Hp. replace (p * _ / r) with (p * (1 + g K r)) by (rewrite L_g; [field|]; lra).
      apply Rle_antisym; [apply (Lhat_le_line K _ p Hsigma); lra|].
      destruct Hp as [[Hp| <-] Hpr]; [apply chord_le_Lhat; lra|].
      pose proof (L_le_Lhat K 0) as Hat_0. rewrite L_0 in Hat_0. lra.
    + intros p Hp. apply Rle_antisym; [|apply L_le_Lhat; lra].
      apply (Lhat_beyond K K (g K r) r); auto using Rle_refl.
Qed.

(** * Lemma 6. T lies between its first term and its leading monomial. *)

Lemma remainder_bound k p : 0 <= p <= 1 / 2 ->
  Rabs (remainder k p) <= choose (odd k) k * (INR k + 2) * p ^ (k + 2).
Proof.
  intros Hp. unfold remainder. rewrite odd_eq, L_T, (pow_add _ k 2), Nat.add_1_r.
  set (leading := choose (odd k) k * p ^ S k).
  replace (_ * (p ^ k * p ^ 2)) with (leading * ((INR k + 2) * p))
    by (unfold leading; cbn [pow]; ring).
  assert (Hleading : 0 <= leading).
  { apply Rmult_le_pos; [left; apply choose_pos|now apply pow_le]. }
  assert (HT : leading * (1 - p) ^ k <= T k p <= leading).
  { unfold leading. rewrite choose_beta_const. split; [|apply Ibeta_le_monomial; lra].
    eapply Rle_trans; [|apply Ibeta_ge_first; lra]. unfold density. cbn [pow]. lra. }
  destruct (bernoulli p k) as [Hpower _]; [lra|].
  assert (Hkp : 0 <= leading * (INR k * p)) by (pose proof (pos_INR k); apply Rmult_le_pos; nra).
  assert (Hlower : leading - leading * (INR k * p) <= T k p) by nra.
  pose proof (T_range k p Hp). apply Rabs_le. split; nra.
Qed.

Theorem lemma_6_big_O : lemma_6_big_O_statement.
Proof. intros k. eexists. apply remainder_bound. Qed.

Theorem lemma_6 : lemma_6_statement.
Proof.
  intros k eps Heps. pose proof (remainder_bound k) as Hbound. set (c := _ * (INR k + 2)) in Hbound.
  assert (Hc : 0 < c) by (pose proof (pos_INR k); apply Rmult_lt_0_compat; [apply choose_pos|lra]).
  exists (Rmin (1 / 2) (eps / c)). split; [apply Rmin_pos; [lra|now apply Rdiv_lt_0_compat]|].
  intros p [Hp [Hhalf Hsmall]%Rmin_Rgt]. apply Rlt_div_r in Hsmall; [|exact Hc].
  eapply Rle_trans; [apply Hbound; lra|]. replace (k + 2)%nat with (S (k + 1)) by lia.
  pose proof (pow_le p (k + 1) Hp). cbn [pow]. nra.
Qed.
