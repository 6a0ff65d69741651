(** From inequalities between real numbers to [Holds] and [IsBracket]: Facts 7 to 10, and
    Theorem A. Sizes are n = 2k+1 and N = 2K+1. *)
From Coq Require Import Reals ZArith Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Facts Series Window Bounds.
From SmartRule Require LargeSamples.
Open Scope R_scope.

Lemma sigma_le_one K : sigma_le K 1.
Proof.
  apply (sigma_le_trans 0 K 1); [|lia|lra].
  intros p Hp. unfold g. rewrite T_one. apply Rle_div_l; nra.
Qed.

(** Fact 6: one number s bounds sigma at all later sizes. *)
Lemma scale_persists K K' s : (K <= K')%nat -> sigma_le K (s / root K) -> sigma_le K' (s / root K').
Proof.
  intros Hle Hsigma p Hp. replace K' with (K' - K + K)%nat by lia.
  eapply Rle_trans; [apply (sigma_falls K _ _ Hsigma p Hp)|]. fold (root K) (root (K' - K + K)).
  right. field. split; apply Rgt_not_eq, root_pos.
Qed.

Lemma scale_falls K K' s : (K <= K')%nat -> sigma_le K (s / root K) -> s / root K' <= s / root K.
Proof.
  intros Hle Hpos%sigma_le_pos. pose proof (Rinv_0_lt_compat _ (root_pos K)) as Hinverse.
  apply Rmult_le_compat_l; [nra|]. apply Rinv_le_contravar; [apply root_pos|now apply root_rises].
Qed.

(** * Fact 7: the cases that need no grid *)

Theorem Holds_5_past_peak k t K : 0 < t -> (k <= K)%nat -> g_slope k t < 0 ->
  Holds Lemma5 (odd k) t (odd K).
Proof.
  intros Ht Hle Hslope. apply Holds_of_half; [lra|]. intros p [Hrange _] Hp.
  apply holds_at_of_Lhat; [lra|]. destruct Hp as [_ [Hbelow| ->]].
  - apply Lhat_past_peak; [exact Hle|lra|].
    eapply Rle_lt_trans; [apply (proj2 (g_bowed k) t p)|]; lra.
  - rewrite L_half. apply Lhat_half.
Qed.

Lemma Holds_never_passing l k t K : l <> Lemma5 -> (k <= K)%nat ->
  (forall p, Pass l t p (odd K) = 0) -> Holds l (odd k) t (odd K).
Proof.
  intros Hl Hle Hnever p Hrange. rewrite Hnever.
  enough (L p (odd K) <= L p (odd k)) by lra.
  apply L_falls; [exact Hle|]. destruct l; cbn [range] in Hrange; [easy|lra ..].
Qed.

Theorem Holds_8_at_1 k K : (k <= K)%nat -> Holds Lemma8 (odd k) 1 (odd K).
Proof.
  intros Hle. apply Holds_never_passing; [easy|exact Hle|]. intros p. apply sum_eq_R0.
  intros i Hi%le_INR. unfold less. destruct Rlt_dec; lra.
Qed.

Theorem Holds_9_empty k t K : (k <= K)%nat -> t < 1 / 2 -> INR (odd K) * (1 - 2 * t) <= 1 ->
  Holds Lemma9 (odd k) t (odd K).
Proof.
  intros Hle Ht Hempty. apply Holds_never_passing; [easy|exact Hle|]. intros p.
  rewrite Pass_9_window; [apply Rminus_eq_0|exact Ht|].
  rewrite INR_odd in *. pose proof (pos_INR K). nra.
Qed.

(** * Where sigma is below g_n *)

Theorem Holds_5_by_sigma k t K s : (k <= K)%nat -> 0 < t < 1 / 2 -> sigma_le K s -> s <= g k t ->
  Holds Lemma5 (odd k) t (odd K).
Proof.
  intros Hle Ht Hsigma Hreach. apply Holds_of_half; [lra|]. intros p [Hrange _] Hp.
  apply holds_at_of_Lhat, (Lhat_beyond k K s t); auto; lra.
Qed.

(** The inequality that a grid proves at p, for a bound E on the chance of passing. *)
Definition safe k K sigma E p := E * sigma + (1 - E) * g K p <= g k p.

(** Step 3 of Fact 8: at a larger size the chance may grow by as much as sigma falls. *)
Theorem Holds_by_grid l k t first K s e (E : R -> R) :
  0 < t -> (k <= first <= K)%nat -> sigma_le first (s / root first) ->
  0 < e < 1 / 2 -> s / root K <= g k e ->
  (forall p, 0 < p <= e -> safe k first (s / root first) (E p) p) ->
  (forall p, 0 < p < 1 / 2 -> Pass l t p (odd K) <= root K / root first * E p) ->
  Holds l (odd k) t (odd K).
Proof.
  intros Ht [Hk Hfirst] Hsigma He Hreach Hsafe Hpass. apply Holds_of_half; [lra|]. intros p _.
  pose proof (scale_persists _ _ _ Hfirst Hsigma) as Hlater.
  apply (holds_on_half l k K t (s / root K) e); [lia|assumption ..|]. clear p. intros p Hp.
  assert (Hinside : 0 < p < 1 / 2) by lra. eapply Rle_trans; [|apply Hsafe; lra].
  pose proof (root_pos K) as HrootK. pose proof (root_pos first) as Hroot.
  pose proof (sigma_le_pos _ _ Hlater) as Hpos. specialize (Hpass p Hinside).
  pose proof (Pass_range l t p (odd K) ltac:(lra)) as Hchance.
  set (chance := Pass l t p (odd K)) in *. set (growth := root K / root first) in *.
  assert (Hgrowth : 1 <= growth) by (apply (Rle_div_r 1); pose proof (root_rises _ _ Hfirst); lra).
  pose proof (Hsigma p Hinside) as Hbelow. pose proof (g_pos first p Hinside) as Hg.
  replace (s / root first) with (growth * (s / root K)) in * by (unfold growth; field; lra).
  set (sigma := s / root K) in *.
  assert (Hvote : (1 - chance) * g K p <= (1 - chance) * g first p)
    by (apply Rmult_le_compat_l; [|apply g_falls]; auto; lra).
  destruct (Rle_dec chance (E p)) as [Hsmall|Hlarge].
  - assert (Hrisk : chance * sigma <= chance * (growth * sigma)) by (apply Rmult_le_compat_l; nra).
    nra.
  - assert (Hrisk : chance * sigma <= growth * E p * sigma) by (apply Rmult_le_compat_r; lra). nra.
Qed.

(** Fact 9 on the piece that starts at 0. There the bound must vanish at least as fast as g_n. *)
Theorem first_test k j sigma E c s x v p :
  sigma_le (k + j) sigma -> 0 <= c -> E <= power_law c s x p -> 0 < p <= v -> v < 1 / 2 ->
  INR k <= s -> power_law (sigma * c) s x v + g (k + j) v / g k v * g k v <= g k v ->
  safe k (k + j) sigma E p.
Proof.
  intros Hsigma Hc HE Hpv Hv Hsteep Hat_v.
  assert (Hp_inside : 0 < p < 1 / 2) by lra. assert (Hv_inside : 0 < v < 1 / 2) by lra.
  apply (ratio_test k j sigma E c s x p v); auto; try lra. intros y [->| ->]; [|exact Hat_v].
  set (ratio := g (k + j) v / g k v) in *. set (rise := exp (s * (ln v - ln p))).
  assert (Hg : g k v <= g k p * rise).
  { eapply Rle_trans; [apply (bowed_below_tangent _ _ p v (g_bowed k)); assumption|].
    apply Rmult_le_compat_l; [left; now apply g_pos|]. apply exp_le, Rmult_le_compat_r.
    - pose proof (ln_le p v). lra.
    - pose proof (g_slope_lt k p Hp_inside). lra. }
  assert (Hlaw : power_law (sigma * c) s x v = power_law (sigma * c) s x p * rise).
  { unfold power_law, rise. rewrite !Rmult_assoc, <- exp_plus. do 3 f_equal. ring. }
  assert (Hratio : ratio <= 1).
  { apply Rle_div_l; [now apply g_pos|]. rewrite Rmult_1_l. apply g_falls; [lia|lra]. }
  apply Rmult_le_reg_r with rise; [apply exp_pos|]. nra.
Qed.

(** * Failures *)

Lemma Pass_at_cut l t K a b p : (l = Lemma9 -> t < 1 / 2) -> is_cut t K a b ->
  Pass l t p (odd K) =
  match l with Lemma5 => 1 | Lemma8 => Ibeta a b p | Lemma9 => window a b p end.
Proof.
  intros Ht Hcut. destruct l; [reflexivity|now apply Pass_8_at_cut|].
  destruct Hcut as [Hsum Hcut]. rewrite <- Hsum in *. apply Pass_9_window; auto.
Qed.

(** At N = n any chance of passing is too much, however small. *)
Theorem equal_sizes_fail l k t a b p r :
  (l = Lemma9 -> t < 1 / 2 /\ (a < b)%nat) -> is_cut t k a b ->
  range l t p -> 0 < p <= r -> r < 1 / 2 -> g k p < g k r -> ~ Holds l (odd k) t (odd k).
Proof.
  intros Hwindow Hcut Hrange Hpr Hr Hrises.
  apply (witness_fails _ _ _ _ p r); try assumption; [lra|].
  enough (0 < Pass l t p (odd k)) by nra. rewrite (Pass_at_cut l t k a b) by tauto. destruct l.
  - lra.
  - apply Ibeta_pos. lra.
  - apply (window_bowed a b); [tauto|lra].
Qed.

(** * The least threshold *)

Definition holds_from l n t first := forall K, (first <= K)%nat -> Holds l n t (odd K).

Theorem bracket_intro l k t lower upper first :
  0 < t -> holds_from l (odd k) t first -> (2 * Z.of_nat first + 1 <= upper)%Z ->
  (lower <= 1)%Z \/ (exists K, ~ Holds l (odd k) t (odd K) /\ (lower <= 2 * Z.of_nat K + 3)%Z) ->
  IsBracket l (odd k) t lower upper.
Proof.
  intros Ht Hfrom Hupper Hlower.
  destruct (LargeSamples.threshold_unique l _ t (odd_Odd k) Ht) as (N0 & Hthreshold & _).
  exists N0. split; [exact Hthreshold|].
  destruct Hthreshold as ([K0 HK0] & Hpos & Hholds & Hleast). split.
  - destruct Hlower as [Hone|(K & Hfails & HK)]; [lia|].
    destruct (Z_le_dec N0 (Z.of_nat (odd K))) as [Hle|Hgt]; [|lia].
    destruct (Hfails (Hholds _ (odd_Odd K) Hle)).
  - apply Z.le_trans with (2 := Hupper), Hleast; [now exists (Z.of_nat first)|lia|].
    intros N [K ->]%Odd_odd HN. apply Hfrom. lia.
Qed.

Lemma bracket_exact l n t N0 : IsBracket l n t N0 N0 -> IsThreshold l n t N0.
Proof. intros (N & Hthreshold & Hends). now replace N0 with N by lia. Qed.
