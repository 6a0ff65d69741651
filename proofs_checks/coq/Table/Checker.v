(** The checker of cells, and its three theorems: an exact threshold, a bracket between integers,
    and a bracket whose ends are too long to write out. docs/proofs/kernel.md has the outline. *)
From Coq Require Import Reals ZArith List Bool Lra Lia Psatz.
From SmartRule Require Import Spec Facts Window Bounds Reduce Far Intervals Recurrences Enclose.
From SmartRule Require Export Grid Jobs.
Import ListNotations.
Open Scope R_scope.

(** What the search hands over. None of it is trusted. *)
Record evidence := Evidence {
  long_bits : positive; accurate_bits : positive; least_log : Z; (* see [tuning] *)
  fails_at : fraction; chord_to : fraction;                      (* p and r of Fact 10 *)
  jobs : list job }.

Definition settings_of (it : evidence) := tuning (long_bits it) (accurate_bits it) (least_log it).

Definition exactly_le (x y : fraction) :=
  ((0 <? snd x) AND (0 <? snd y) AND (fst x * snd y <=? fst y * snd x))%Z.

Lemma exactly_le_ok x y : exactly_le x y = true -> real_of x <= real_of y.
Proof.
  unfold exactly_le, real_of. intros Hcheck.
  take Hx%Z.ltb_lt%IZR_lt from Hcheck. take Hy%Z.ltb_lt%IZR_lt from Hcheck.
  apply Z.leb_le, IZR_le in Hcheck. rewrite !mult_IZR in Hcheck.
  apply Rmult_le_reg_r with (IZR (snd x) * IZR (snd y)); [nra|field_simplify; lra].
Qed.

(** The range of t in each lemma. *)
Definition in_range l (t : fraction) :=
  ((0 <? fst t) AND if is_lemma l Lemma8 then fst t <=? snd t else 2 * fst t <? snd t)%Z.

Lemma in_range_ok l t : in_range l t = true ->
  (0 < fst t <= snd t)%Z /\ (l <> Lemma8 -> (2 * fst t < snd t)%Z) /\ 0 < real_of t.
Proof.
  unfold in_range. intros Hcheck. take Hpos from Hcheck.
  assert (Hints : (0 < fst t <= snd t)%Z /\ (l <> Lemma8 -> (2 * fst t < snd t)%Z)).
  { destruct (is_lemma_spec l Lemma8); split; try easy; lia. }
  repeat split; try tauto. apply Rdiv_lt_0_compat; apply IZR_lt; lia.
Qed.

(** Lemma 9's window holds no integer below this size. *)
Definition first_open l (t : fraction) :=
  if is_lemma l Lemma9 then ((snd t / (snd t - 2 * fst t) + 1) / 2)%Z else 0%Z.

Section Check.
Context {e : settings}.
Variables (l : lemma) (t : fraction) (k_ : Z) (g_n : evaluator) (it : evidence).
Open Scope interval_scope.

(** Lemma 5 and far brackets need one bound on sigma, which the first job gives. *)
Definition first_scale (first : Z) :=
  match jobs it with
  | Job _ (Some r) _ :: _ => scale_at (gI first) first r
  | _ => I.nai
  end.

(** The inequality holds at every size from [first] on. *)
Definition check_from (first : Z) :=
  (k_ <=? first)%Z AND
  ((k_ =? 0)%Z OR (fst t =? snd t)%Z OR
   if is_lemma l Lemma5 then
     let G := g_n (number t) in
     below (snd G) zero OR at_most (first_scale first / rootI first) (fst G)
   else let first := Z.max first (first_open l t) in sweep l t k_ g_n I.nai first first (jobs it)).

(** It fails at the size K: Fact 10, or Fact 7 where t = 1 or N = n. *)
Definition check_fails (K : Z) :=
  let P := number (fails_at it) in let R := number (chord_to it) in
  let a := cut t K in let b := (2 * K - a)%Z in
  inside P AND inside R AND exactly_le (fails_at it) (chord_to it) AND
  (negb (is_lemma l Lemma5) OR exactly_le t (fails_at it)) AND
  let g_N := gI K in let Gp := fst (g_N P) in let Gr := fst (g_N R) in
  if (fst t =? snd t)%Z then below (fst (g_n P)) Gp
  else if (K =? k_)%Z then (negb (is_lemma l Lemma9) OR (a <? b)%Z) AND below Gp Gr
  else
    let Chance := match l with
                  | Lemma5 => one
                  | Lemma8 => fst (tailI a b P)
                  | Lemma9 => fst (windowI a b P)
                  end in
    below (fst (g_n P)) (Gp + Chance * (Gr - Gp)).

(** Theorem B. One job, a tail from [first], holds from N = Upper - 1 on. *)
Definition check_far_from (first : Z) Upper :=
  let Scale := first_scale first in let Level := Scale / sqrtI (Upper / two) in
  (k_ <=? first)%Z AND at_most (#first + one) (Upper / two) AND
  if is_lemma l Lemma5 then at_most Level (fst (g_n (number t)))
  else
    let grid := flat_map pieces (jobs it) in
    (fst t <? snd t)%Z AND check_job l t k_ g_n first (gI first) Scale Level (Job Tail None grid).

(** It fails at N = Lower - 1. *)
Definition check_far_fails Lower :=
  let P := number (fails_at it) in let Root := sqrtI Lower in let Clear := Root * (P - number t) in
  inside P AND at_most #1000 Root AND at_most one Clear AND at_most one (Root * (one - two * P)) AND
  below (fst (g_n P)) ((one - one / (Clear * Clear)) * (#33993 / #100000 / Root)).

Close Scope interval_scope.
Context {ok : sound e}.
Variable k : nat.
Hypotheses (Hk : k_ = Zn k) (Hg_n : computes g_n (g k) (g_slope k)) (Ht : in_range l t = true).

Let t_pos : 0 < real_of t. Proof. apply (in_range_ok _ _ Ht). Qed.

Let t_below_half : l <> Lemma8 -> 0 < real_of t < 1 / 2.
Proof.
  intros Hl. destruct (in_range_ok _ _ Ht) as (Hints & Hhalf & _). specialize (Hhalf Hl).
  split; [exact t_pos|apply level_below_half; lia].
Qed.

Let t_is_1 : fst t = snd t -> l = Lemma8 /\ real_of t = 1.
Proof.
  intros Hequal. destruct (in_range_ok _ _ Ht) as (Hints & Hhalf & _). split.
  - destruct (is_lemma_spec l Lemma8) as [|Hl]; [easy|specialize (Hhalf Hl); lia].
  - unfold real_of. rewrite Hequal. field. apply not_0_IZR. lia.
Qed.

Lemma first_scale_ok first : scale_bounds (first_scale (Zn first)) first.
Proof.
  unfold first_scale. destruct (jobs it) as [|[span [r|] grid] rest].
  - apply scale_unknown.
  - now apply scale_at_ok.
  - apply scale_unknown.
Qed.

Lemma before_first_open K : (k <= K)%nat -> (Zn K < first_open l t)%Z ->
  Holds l (odd k) (real_of t) (odd K).
Proof.
  unfold first_open. destruct (in_range_ok _ _ Ht) as (Hints & Hhalf & _).
  destruct (is_lemma_spec l Lemma9) as [Hl|_]; [|lia]. intros HK Hbefore.
  assert (Hnot8 : l <> Lemma8) by congruence. specialize (Hhalf Hnot8).
  rewrite Hl. apply Holds_9_empty; [exact HK|now apply t_below_half|].
  assert (Hempty : (Zn (odd K) * (snd t - 2 * fst t) <= snd t)%Z).
  { pose proof (Z.mul_div_le (snd t) (snd t - 2 * fst t) ltac:(lia)) as Hfloor.
    pose proof (Z.mul_div_le (snd t / (snd t - 2 * fst t) + 1) 2 ltac:(lia)) as Hhalved. nia. }
  apply IZR_le in Hempty. rewrite mult_IZR, minus_IZR, mult_IZR, <- INR_IZR_INZ in Hempty.
  destruct (level_scaled t ltac:(lia)) as [Hpos Hscaled]. rewrite Hscaled in Hempty. nra.
Qed.

Lemma check_from_ok first : check_from (Zn first) = true -> holds_from l (odd k) (real_of t) first.
Proof.
  unfold check_from. intros Hcheck K HK. take Hfirst%Z.leb_le from Hcheck.
  destruct (Z.eqb_spec k_ 0) as [Hone|_].
  { replace k with 0%nat by lia. exact (LargeSamples.Holds_one _ _ _ t_pos). }
  destruct (Z.eqb_spec (fst t) (snd t)) as [[-> ->]%t_is_1|Hproper]; [apply Holds_8_at_1; lia|].
  cbv zeta in Hcheck. destruct (is_lemma_spec l Lemma5) as [Hl|Hl].
  - assert (Hhalf : 0 < real_of t < 1 / 2) by (apply t_below_half; congruence).
    destruct (Hg_n _ _ (number_ok t) Hhalf) as [Hvalue Hslope]. rewrite Hl.
    apply either in Hcheck as [Hpast|Hreach].
    + apply Holds_5_past_peak; [exact t_pos|lia|exact (below_ok _ _ Hpast Hslope encloses_zero)].
    + destruct (first_scale_ok first) as (s & HScale & Hsigma).
      pose proof (rootI_ok first) as Hroot.
      apply (Holds_5_by_sigma _ _ _ (s / root first)); [lia|exact Hhalf| |].
      * exact (sigma_le_trans _ _ _ _ Hsigma HK (Rle_refl _)).
      * apply (at_most_ok _ _ Hreach); enclose.
  - destruct (Z_lt_le_dec (Zn K) (first_open l t)); [apply before_first_open; lia|].
    rewrite <- (Z2Nat.id (Z.max _ _)) in Hcheck by lia. destruct (in_range_ok _ _ Ht) as [Hints _].
    apply (sweep_ok l t k_ g_n k Hl ltac:(lia) Hk Hg_n) with (2 := Hcheck); lia.
Qed.

Lemma check_fails_ok K : check_fails (Zn K) = true -> ~ Holds l (odd k) (real_of t) (odd K).
Proof.
  unfold check_fails. cbv zeta. intros Hcheck.
  pose proof (number_ok (fails_at it)) as HP. pose proof (number_ok (chord_to it)) as HR.
  take Hp from Hcheck. take Hr from Hcheck. take Hpr%exactly_le_ok from Hcheck.
  apply (fun H => inside_ok _ H HP) in Hp. apply (fun H => inside_ok _ H HR) in Hr.
  set (p := real_of (fails_at it)) in *. set (r := real_of (chord_to it)) in *.
  take Hlate from Hcheck.
  assert (Hrange : range l (real_of t) p).
  { destruct l; cbn [range]; [apply exactly_le_ok in Hlate; fold p in Hlate|..]; lra. }
  destruct (Hg_n _ _ HP Hp) as [Hn_p _].
  destruct (gI_ok K _ _ HP Hp) as [HN_p _], (gI_ok K _ _ HR Hr) as [HN_r _].
  destruct (Z.eqb_spec (fst t) (snd t)) as [_|Hproper].
  { apply (witness_fails _ _ _ _ p p Hrange); [lra ..|].
    pose proof (below_ok _ _ Hcheck Hn_p HN_p) as Hworse. lra. }
  destruct (in_range_ok _ _ Ht) as [Hints _].
  destruct (cut_ok t ltac:(lia) K) as (a & b & Ha & Hcut). rewrite Ha in Hcheck.
  replace (2 * Zn K - Zn a)%Z with (Zn b) in Hcheck by (destruct Hcut; lia).
  assert (Hhalf : l = Lemma9 -> real_of t < 1 / 2) by (intros Hl; apply t_below_half; congruence).
  destruct (Z.eqb_spec (Zn K) k_) as [Hequal|_].
  - take Hopen from Hcheck. replace k with K by lia.
    apply (equal_sizes_fail l K _ a b p r); try assumption; try lra.
    + intros Hl. rewrite Hl in Hopen. cbn [is_lemma negb] in Hopen. split; [auto|lia].
    + exact (below_ok _ _ Hcheck HN_p HN_r).
  - apply (witness_fails _ _ _ _ p r Hrange); [lra ..|].
    rewrite (Pass_at_cut l _ K a b) by assumption. apply (below_ok _ _ Hcheck); enclose.
    destruct l; [exact encloses_one|now apply tailI_ok|now apply windowI_ok].
Qed.

Lemma check_far_from_ok first Upper K : encloses Upper (2 * INR K + 2) ->
  check_far_from (Zn first) Upper = true -> holds_from l (odd k) (real_of t) K.
Proof.
  unfold check_far_from. cbv zeta. intros HUpper Hcheck K' HK'.
  take Hfirst%Z.leb_le from Hcheck. take Hstart from Hcheck.
  assert (HHalf : encloses (Upper / two)%I (INR K + 1)) by (enclose_equal; field).
  assert (HK : (first <= K)%nat).
  { apply INR_le, Rplus_le_reg_r with 1, (at_most_ok _ _ Hstart); enclose. }
  destruct (first_scale_ok first) as (s & HScale & Hsigma).
  assert (HLevel : encloses (first_scale (Zn first) / sqrtI (Upper / two))%I (s / root K))
    by (unfold root; enclose).
  pose proof (scale_persists first K s HK Hsigma) as Hlater.
  destruct (is_lemma_spec l Lemma5) as [Hl|Hl].
  - assert (Hhalf : 0 < real_of t < 1 / 2) by (apply t_below_half; congruence).
    destruct (Hg_n _ _ (number_ok t) Hhalf) as [Hvalue _]. rewrite Hl.
    apply (Holds_5_by_sigma _ _ _ (s / root K)); [lia|exact Hhalf| |].
    + exact (sigma_le_trans _ _ _ _ Hlater HK' (Rle_refl _)).
    + exact (at_most_ok _ _ Hcheck HLevel Hvalue).
  - take Hproper%Z.ltb_lt from Hcheck. destruct (in_range_ok _ _ Ht) as [Hints _].
    apply (check_job_ok l t k_ g_n k Hl ltac:(lia) Hk Hg_n first K' _ _ s (s / root K))
      with (6 := Hcheck); try assumption.
    + lia.
    + intros _. now apply scale_falls.
    + cbn [sizes covers]. lia.
Qed.

Lemma check_far_fails_ok Lower K : encloses Lower (2 * INR K + 2) ->
  check_far_fails Lower = true -> ~ Holds l (odd k) (real_of t) (odd K).
Proof.
  unfold check_far_fails. cbv zeta. intros HLower Hcheck.
  pose proof (number_ok (fails_at it)) as HP. pose proof (number_ok t) as HT.
  take Hp from Hcheck. take Hlarge from Hcheck. take Hclear from Hcheck. take Hbefore from Hcheck.
  destruct (Hg_n _ _ HP (inside_ok _ Hp HP)) as [Hvalue _].
  apply (far_fails K (sqrt (2 * INR K + 2))) with (p := real_of (fails_at it)).
  - apply sqrt_sqrt. pose proof (pos_INR K). lra.
  - apply (at_most_ok _ _ Hlarge); enclose.
  - exact t_pos.
  - apply (at_most_ok _ _ Hclear); enclose.
  - apply (at_most_ok _ _ Hbefore); enclose.
  - apply (below_ok _ _ Hcheck); enclose_equal; lra.
Qed.
End Check.

Lemma odd_half N : Z.odd N = true -> (0 <? N)%Z = true ->
  exists K, N = (2 * Zn K + 1)%Z /\ (N / 2)%Z = Zn K.
Proof.
  intros [K ->]%Z.odd_spec Hpos. exists (Z.to_nat K).
  rewrite <- (Z.div_unique (2 * K + 1) 2 K 1); lia.
Qed.

(** * Thresholds, and brackets between integers *)

Definition check_bracket (it : evidence) l (n : nat) t (lower upper : Z) :=
  let e := settings_of it in let k := (Zn n / 2)%Z in
  Z.odd (Zn n) AND (0 <? Zn n)%Z AND in_range l t AND Z.odd upper AND (0 <? upper)%Z AND
  let g_n := gI k in
  ((lower <=? 1)%Z OR check_fails l t k g_n it (lower / 2 - 1)) AND
  check_from l t k g_n it (upper / 2).

Theorem bracket_checked it l n v w lower upper :
  check_bracket it l n (v, w) lower upper = true -> IsBracket l n (IZR v / IZR w) lower upper.
Proof.
  unfold check_bracket. pose proof (tuning_sound _ _ _ : sound (settings_of it)) as ok.
  set (e := settings_of it) in *. clearbody e. cbv zeta. intros Hcheck.
  take Hodd from Hcheck. take Hpos from Hcheck. take Ht from Hcheck.
  destruct (odd_half _ Hodd Hpos) as (k & Hn & Hk). rewrite Hk in Hcheck.
  take Hodd' from Hcheck. take Hpos' from Hcheck. take Hfails from Hcheck.
  destruct (odd_half _ Hodd' Hpos') as (first & Hupper & Hfirst). rewrite Hfirst in Hcheck.
  replace n with (odd k) by lia. apply (bracket_intro _ _ _ _ _ first); [| |lia|].
  - apply (in_range_ok _ _ Ht).
  - exact (check_from_ok l (v, w) _ _ it k eq_refl (gI_ok k) Ht _ Hcheck).
  - destruct (Z.leb_spec lower 1) as [Hone|Hlarger]; [now left|right].
    generalize (Z.div_mod lower 2) (Z.mod_pos_bound lower 2). intros Hdiv Hmod.
    exists (Z.to_nat (lower / 2 - 1)). split; [|lia].
    apply (check_fails_ok l (v, w) _ _ it k eq_refl (gI_ok k) Ht). now rewrite Z2Nat.id by lia.
Qed.

Theorem threshold_checked it l n v w N0 :
  check_bracket it l n (v, w) N0 N0 = true -> IsThreshold l n (IZR v / IZR w) N0.
Proof. intros Hcheck. exact (bracket_exact _ _ _ _ (bracket_checked _ _ _ _ _ _ _ Hcheck)). Qed.

(** * Brackets whose ends are m * 10 ^ d. These integers are never computed. *)

Definition is_scientific (m d : Z) := ((0 <? m) AND (0 <? d))%Z.
Definition scientific {e : settings} (m d : Z) := (#m * power #10 d)%I.

Lemma scientific_ok {e : settings} m d : is_scientific m d = true ->
  exists K, (m * 10 ^ d = 2 * Zn K + 2)%Z /\ encloses (scientific m d) (2 * INR K + 2).
Proof.
  unfold is_scientific. intros Hd. take Hm%Z.ltb_lt from Hd. apply Z.ltb_lt in Hd.
  assert (Heven : exists K, (m * 10 ^ d = 2 * Zn K + 2)%Z).
  { exists (Z.to_nat (5 * m * 10 ^ (d - 1) - 1)). pose proof (Z.pow_pos_nonneg 10 (d - 1)) as Hpos.
    replace d with (Z.succ (d - 1)) at 1 by lia. rewrite Z.pow_succ_r by lia. nia. }
  destruct Heven as [K HK]. exists K. split; [exact HK|].
  unfold scientific. rewrite <- (Z2Nat.id d) by lia. enclose_equal.
  now rewrite pow_IZR, Z2Nat.id, <- mult_IZR, HK, plus_IZR, mult_IZR, INR_IZR_INZ by lia.
Qed.

Definition check_far (it : evidence) (first : Z) l (n : nat) t (m d m' d' : Z) :=
  let e := settings_of it in let k := (Zn n / 2)%Z in
  Z.odd (Zn n) AND (0 <? Zn n)%Z AND in_range l t AND
  is_scientific m d AND is_scientific m' d' AND (0 <=? first)%Z AND
  let g_n := gI k in
  check_far_fails t g_n it (scientific m d) AND
  check_far_from l t k g_n it first (scientific m' d').

Theorem far_bracket_checked it first l n v w m d m' d' :
  check_far it first l n (v, w) m d m' d' = true ->
  IsBracket l n (IZR v / IZR w) (m * 10 ^ d) (m' * 10 ^ d').
Proof.
  unfold check_far. pose proof (tuning_sound _ _ _ : sound (settings_of it)) as ok.
  set (e := settings_of it) in *. clearbody e. cbv zeta. intros Hcheck.
  take Hodd from Hcheck. take Hpos from Hcheck. take Ht from Hcheck.
  destruct (odd_half _ Hodd Hpos) as (k & Hn & Hk). rewrite Hk in Hcheck.
  take Hlower from Hcheck. destruct (scientific_ok _ _ Hlower) as (K & -> & HLower).
  take Hupper from Hcheck. destruct (scientific_ok _ _ Hupper) as (K' & -> & HUpper).
  take Hfirst%Z.leb_le from Hcheck. take Hfails from Hcheck.
  rewrite <- (Z2Nat.id first) in Hcheck by exact Hfirst.
  replace n with (odd k) by lia. apply (bracket_intro _ _ _ _ _ K'); [| |lia|right].
  - apply (in_range_ok _ _ Ht).
  - exact (check_far_from_ok l (v, w) _ _ it k eq_refl (gI_ok k) Ht _ _ _ HUpper Hcheck).
  - exists K. split; [|lia].
    exact (check_far_fails_ok l (v, w) _ it k (gI_ok k) Ht _ _ HLower Hfails).
Qed.
