(** Jobs, each of which settles some sizes by one grid, and the sweep that adds them up to all sizes
    from some point on. Sizes are held as K, where N = 2K+1. *)
From Coq Require Import Reals ZArith List Bool Lra Lia Psatz.
From SmartRule Require Import Spec Facts Window Chain Bounds Reduce.
From SmartRule Require Import Intervals Recurrences Enclose Grid.
Import ListNotations.
Open Scope R_scope.

(** A job starts at the first size that is still open. It covers: *)
Inductive extent :=
  | Window           (* that size alone, by the exact chance of Lemma 9 *)
  | Block (more : Z) (* that size and so many more *)
  | Chain (more : Z) (* the same, and their shifts by any number of periods of the cut *)
  | Tail.            (* every size from there on *)

(** [peak] lies just before the maximum of g_N. Without it, the last bound on sigma is kept. *)
Record job := Job { sizes : extent; peak : option fraction; pieces : list piece }.

Definition cut (t : fraction) (K : Z) := (fst t * (2 * K + 1) / snd t)%Z.
(** t N grows by an integer when K grows by this. *)
Definition period (t : fraction) := if Z.even (snd t) then (snd t / 2)%Z else snd t.
Definition is_lemma l l' :=
  match l, l' with Lemma5, Lemma5 | Lemma8, Lemma8 | Lemma9, Lemma9 => true | _, _ => false end.

Lemma is_lemma_spec l l' : reflect (l = l') (is_lemma l l').
Proof. destruct l, l'; now constructor. Qed.

(** * The cut and its period, for 0 < t < 1 *)
Section Level.
Variable t : fraction.
Hypothesis Ht : (0 < fst t < snd t)%Z.

Lemma level_scaled : 0 < IZR (snd t) /\ IZR (fst t) = real_of t * IZR (snd t).
Proof.
  assert (Hpos : 0 < IZR (snd t)) by (apply IZR_lt; lia).
  split; [exact Hpos|unfold real_of; field; lra].
Qed.

Lemma level_range : 0 < real_of t < 1.
Proof. destruct level_scaled as [Hpos Hscaled], Ht as [Hlow%IZR_lt Hhigh%IZR_lt]. split; nra. Qed.

Lemma level_below_half : (2 * fst t < snd t)%Z -> real_of t < 1 / 2.
Proof.
  intros Hhalf%IZR_lt. rewrite mult_IZR in Hhalf. destruct level_scaled as [Hpos Hscaled]. nra.
Qed.

Lemma cut_ok K : exists a b, cut t (Zn K) = Zn a /\ is_cut (real_of t) K a b.
Proof.
  assert (Hfloor : (cut t (Zn K) * snd t <= fst t * Zn (odd K) < (cut t (Zn K) + 1) * snd t)%Z).
  { replace (Zn (odd K)) with (2 * Zn K + 1)%Z by lia. unfold cut.
    generalize (fst t * (2 * Zn K + 1))%Z. intros z.
    generalize (Z.div_mod z (snd t)) (Z.mod_pos_bound z (snd t)). lia. }
  assert (Hrange : (0 <= cut t (Zn K) < Zn (odd K))%Z) by nia.
  exists (Z.to_nat (cut t (Zn K))), (K + K - Z.to_nat (cut t (Zn K)))%nat. do 2 (split; [lia|]).
  destruct Hfloor as [Hlow%IZR_le Hhigh%IZR_lt], level_scaled as [Hpos Hscaled].
  rewrite !mult_IZR, Hscaled in Hlow. rewrite !mult_IZR, plus_IZR, Hscaled in Hhigh.
  rewrite !INR_IZR_INZ, Z2Nat.id by lia. split; nra.
Qed.

Lemma period_ok : exists h i, period t = Zn h /\ (0 < h)%nat /\ INR i = real_of t * (2 * INR h).
Proof.
  assert (Hexact : exists i, (0 < period t /\ 0 <= i /\ i * snd t = fst t * (2 * period t))%Z).
  { unfold period. destruct (Z.even (snd t)) eqn:Heven.
    - apply Z.even_spec in Heven as [h Hh]. exists (fst t).
      rewrite Hh, (Z.mul_comm 2 h), Z.div_mul; lia.
    - exists (2 * fst t)%Z. lia. }
  destruct Hexact as (i & Hperiod & Hi & Hexact%(f_equal IZR)). rewrite !mult_IZR in Hexact.
  exists (Z.to_nat (period t)), (Z.to_nat i). do 2 (split; [lia|]).
  destruct level_scaled as [Hpos Hscaled]. rewrite !INR_IZR_INZ, !Z2Nat.id by lia.
  apply Rmult_eq_reg_r with (IZR (snd t)); [rewrite Hexact, Hscaled; ring|lra].
Qed.
End Level.

(** * The check *)
Section Jobs.
Context {e : settings}.
Variables (l : lemma) (t : fraction) (k_ : Z) (g_n : evaluator).
Open Scope interval_scope.

Definition rootI (K : Z) := @sqrtI (shorter e) (#K + one).

(** Fact 5, as a bound on sigma times [root K]. If it does not apply, nothing is known. *)
Definition scale_at (g_N : evaluator) (K : Z) (r : fraction) :=
  let R := number r in let G := g_N R in
  if inside R AND at_most zero (snd G)
  then fst G * @expI (shorter e) (snd G * (one / (two * R) - one)) * rootI K else I.nai.

(** Each kind of job is one grid, for its own bound kappa * pass on the chance of passing. *)
Definition check_job (first : Z) (g_N : evaluator) Scale Level (it : job) :=
  let grid a b pass Kappa :=
    @check_grid (shorter e) k_ g_n g_N (Scale / rootI first) (tangent a b pass Kappa)
      (fun each => number (upto each)) Level None (pieces it) in
  let a := cut t first in
  match sizes it with
  | Window =>
      let b := (2 * first - a)%Z in
      is_lemma l Lemma9 AND (2 * fst t <? snd t)%Z AND (a <? b)%Z AND grid a b (windowI a b) one
  | Block more =>
      let b := (2 * (first + more) - a)%Z in (0 <=? more)%Z AND grid a b (tailI a b) one
  | Chain more =>
      let b := (2 * (first + more) - a)%Z in
      (0 <=? more)%Z AND (0 <? b)%Z AND grid a b (tailI a b) (kappaI a b (number t) zero)
  | Tail =>
      let b := (2 * first - (a - 1))%Z in let Slack := number t * #(2 * first + 1) - #(a - 1) in
      (0 <? a)%Z AND below Slack #b AND
      grid (a - 1)%Z b (tailI (a - 1) b) (kappaI (a - 1) b (number t) Slack)
  end.

(** Chains cover the sizes from [start] to just before [first]. A whole period of them is enough. *)
Fixpoint sweep Scale (start first : Z) (jobs : list job) :=
  (start + period t <=? first)%Z OR
  match jobs with
  | [] => false
  | it :: jobs =>
      let g_N := gI first in
      let Scale := match peak it with Some r => scale_at g_N first r | None => Scale end in
      check_job first g_N Scale (Scale / rootI first) it AND
      match sizes it with
      | Window => sweep Scale (first + 1) (first + 1) jobs
      | Block more => sweep Scale (first + more + 1) (first + more + 1) jobs
      | Chain more => sweep Scale start (first + more + 1) jobs
      | Tail => true
      end
  end.

Close Scope interval_scope.
Context {ok : sound e}.

(** * Soundness *)

Definition scale_bounds Scale K := exists s, encloses Scale s /\ sigma_le K (s / root K).

Lemma rootI_ok K : encloses (rootI (Zn K)) (root K).
Proof. unfold rootI, root. enclose. Qed.

Lemma scale_unknown K : scale_bounds I.nai K.
Proof.
  exists (root K). split; [exact I|].
  replace (root K / root K) with 1 by (field; apply Rgt_not_eq, root_pos). apply sigma_le_one.
Qed.

Lemma scale_later Scale K K' : (K <= K')%nat -> scale_bounds Scale K -> scale_bounds Scale K'.
Proof.
  intros Hle (s & HScale & Hsigma). exists s. split; [exact HScale|now apply (scale_persists K)].
Qed.

Lemma scale_at_ok K r : scale_bounds (scale_at (gI (Zn K)) (Zn K) r) K.
Proof.
  unfold scale_at. cbv zeta. destruct (inside _ AND _) eqn:Hcheck; [|apply scale_unknown].
  take Hr from Hcheck. pose proof (number_ok r) as HR. apply (fun H => inside_ok _ H HR) in Hr.
  destruct (gI_ok K _ _ HR Hr) as [Hvalue Hslope]. pose proof (rootI_ok K) as Hroot.
  eexists. split; [enclose|].
  unfold Rdiv at 1. rewrite Rinv_r_simpl_l by apply Rgt_not_eq, root_pos.
  exact (sigma_le_tangent K _ Hr (at_most_ok _ _ Hcheck encloses_zero Hslope)).
Qed.

Variable k : nat.
Hypotheses (Hl : l <> Lemma5) (Ht : (0 < fst t < snd t)%Z) (Hk : k_ = Zn k).
Hypothesis Hg_n : computes g_n (g k) (g_slope k).
Let holds K := Holds l (odd k) (real_of t) (odd K).

(** The sizes K that a job settles. *)
Definition covers (span : extent) (first K : nat) :=
  match span with
  | Window => K = first
  | Block more => (Zn first <= Zn K <= Zn first + more)%Z
  | Chain more => exists c K0, (Zn first <= Zn K0 <= Zn first + more)%Z /\
                               (Zn K = Zn K0 + Zn c * period t)%Z
  | Tail => (first <= K)%nat
  end.

Section Job.
Variables (first K : nat) (Scale Level : interval) (s level : R).
Hypotheses (Hfirst : (k <= first)%nat) (HScale : encloses Scale s).
Hypotheses (Hsigma : sigma_le first (s / root first)) (HLevel : encloses Level level).
Hypothesis Hlevel : (first <= K)%nat -> s / root K <= level.

Lemma grid_holds a b passI pass slope Kappa kappa list :
  @check_grid (shorter e) k_ g_n (gI (Zn first)) (Scale / rootI (Zn first))%I
    (tangent (Zn a) (Zn b) passI Kappa) (fun each => number (upto each)) Level None list = true ->
  computes passI pass slope -> bowed pass slope ->
  (forall p, 0 < p < 1 / 2 -> pass p <= Ibeta a b p) -> encloses Kappa kappa -> 0 <= kappa ->
  (first <= K)%nat ->
  (forall p, 0 < p < 1 / 2 ->
     Pass l (real_of t) p (odd K) <= root K / root first * (kappa * pass p)) ->
  holds K.
Proof.
  intros Hcheck Hpass Hbowed Htail HKappa Hkappa HK Hbound. pose proof (rootI_ok first) as Hroot.
  apply (check_grid_ok _ _ _ _ _ k (first - k) (s / root first) (fun p => kappa * pass p))
    with (level := level) in Hcheck; replace (k + (first - k))%nat with first in * by lia.
  - destruct Hcheck as (u & Hu & Hreach & Hsafe). specialize (Hlevel HK).
    apply (Holds_by_grid l k _ first K s u (fun p => kappa * pass p)); auto; [|lra].
    now apply level_range.
  - exact Hk.
  - exact Hg_n.
  - apply gI_ok.
  - enclose.
  - exact Hsigma.
  - intros each. apply number_ok.
  - intros each. now apply (tangent_ok a b passI pass slope).
  - exact HLevel.
Qed.

Lemma tail_grid_holds a b Kappa kappa list :
  @check_grid (shorter e) k_ g_n (gI (Zn first)) (Scale / rootI (Zn first))%I
    (tangent (Zn a) (Zn b) (tailI (Zn a) (Zn b)) Kappa) (fun each => number (upto each))
    Level None list = true ->
  encloses Kappa kappa -> 0 <= kappa -> (first <= K)%nat ->
  (forall p, 0 < p < 1 ->
     Pass l (real_of t) p (odd K) <= root K / root first * (kappa * Ibeta a b p)) ->
  holds K.
Proof.
  intros Hcheck HKappa Hkappa HK Hbound.
  apply (grid_holds _ _ _ _ _ _ kappa _ Hcheck (tailI_ok a b) (Ibeta_bowed a b)); try assumption.
  - intros p _. lra.
  - intros p Hp. apply Hbound. lra.
Qed.

Theorem check_job_ok it : check_job (Zn first) (gI (Zn first)) Scale Level it = true ->
  covers (sizes it) first K -> holds K.
Proof.
  unfold check_job. cbv zeta. destruct (cut_ok t Ht first) as (a & b & -> & Hcut).
  pose proof Hcut as [Hsum [Hlow Hhigh]]. pose proof (level_range t Ht) as Hrange.
  pose proof (number_ok t) as HT. pose proof (root_pos first) as Hroot.
  destruct (sizes it) as [|more|more|]; cbn [covers]; intros Hcheck Hcovers.
  - replace (2 * Zn first - Zn a)%Z with (Zn b) in Hcheck by lia.
    take Hnine from Hcheck. take Hhalf%Z.ltb_lt from Hcheck. take Hopen%Z.ltb_lt from Hcheck.
    apply (grid_holds _ _ _ _ _ _ 1 _ Hcheck (windowI_ok a b) (window_bowed a b ltac:(lia))).
    + intros p Hp. unfold window. pose proof (Ibeta_range b a p). lra.
    + exact encloses_one.
    + lra.
    + lia.
    + intros p Hp. rewrite Hcovers, (Pass_at_cut l _ first a b) by auto using level_below_half.
      destruct l; try discriminate Hnine. right. field. lra.
  - take Hmore%Z.leb_le from Hcheck.
    rewrite <- (Z2Nat.id (2 * (Zn first + more) - Zn a)) in Hcheck by lia.
    apply (tail_grid_holds _ _ _ 1 _ Hcheck encloses_one); [lra|lia|]. intros p Hp.
    set (b' := Z.to_nat _). apply Rle_trans with (Ibeta a b' p).
    + apply block_bound; [assumption ..| |lia].
      assert (Hsizes : INR (odd first) <= INR (odd K)) by (apply le_INR; lia). nra.
    + assert (Hgrowth : 1 <= root K / root first).
      { apply (Rcomplements.Rle_div_r 1); pose proof (root_rises first K ltac:(lia)); lra. }
      pose proof (Ibeta_range a b' p ltac:(lra)) as Htail. nra.
  - take Hmore%Z.leb_le from Hcheck. take Hzeros%Z.ltb_lt from Hcheck.
    rewrite <- (Z2Nat.id (2 * (Zn first + more) - Zn a)) in Hcheck by lia.
    destruct Hcovers as (c & K0 & Hblock & Hshift), (period_ok t Ht) as (h & i & Hh & _ & Hi).
    assert (HK : K = (K0 + c * h)%nat) by nia.
    apply (tail_grid_holds _ _ _ _ _ Hcheck (kappaI_ok _ _ _ _ _ _ HT Hrange encloses_zero));
      [now apply kappa_nonneg|lia|].
    intros p Hp. rewrite HK.
    apply (shifted_bound l _ p Hl Hrange Hp first K0 (first + Z.to_nat more) (c * h) (c * i));
      [lia|rewrite !mult_INR, Hi; ring|exact Hlow|lia ..].
  - take Hones%Z.ltb_lt from Hcheck. destruct a as [|a]; [lia|]. rewrite S_INR in Hlow.
    replace (Zn (S a) - 1)%Z with (Zn a) in Hcheck by lia.
    replace (2 * Zn first - Zn a)%Z with (Zn (S b)) in Hcheck by lia.
    replace (2 * Zn first + 1)%Z with (Zn (odd first)) in Hcheck by lia. take Hroom from Hcheck.
    apply (tail_grid_holds _ _ _ (kappa a (S b) (real_of t) (real_of t * INR (odd first) - INR a))
      _ Hcheck); [apply kappaI_ok; enclose; exact Hrange|now apply kappa_nonneg|exact Hcovers|].
    intros p Hp. apply tail_bound; [assumption ..|lia|].
    split; [lra|apply (below_ok _ _ Hroom); enclose].
Qed.
End Job.

Let chained start first := forall c K0 K,
  (start <= K0 < first)%nat -> (Zn K = Zn K0 + Zn c * period t)%Z -> holds K.

Let whole_period start first : chained start first -> (Zn start + period t <= Zn first)%Z ->
  holds_from l (odd k) (real_of t) start.
Proof.
  intros Hchained Hwhole K HK. destruct (period_ok t Ht) as (h & _ & Hh & Hpos & _).
  generalize (Nat.div_mod (K - start) h) (Nat.mod_upper_bound (K - start) h). intros Hdiv Hmod.
  apply (Hchained ((K - start) / h)%nat (start + (K - start) mod h)%nat); rewrite ?Hh; nia.
Qed.

Lemma sweep_from jobs : forall Scale start first,
  (k <= first)%nat -> scale_bounds Scale first -> chained start first ->
  sweep Scale (Zn start) (Zn first) jobs = true -> holds_from l (odd k) (real_of t) start.
Proof.
  induction jobs as [|it jobs IH]; intros Scale start first Hfirst HScale Hchained Hcheck;
    cbn [sweep] in Hcheck; apply either in Hcheck as [Hwhole%Z.leb_le|Hcheck];
    try exact (whole_period _ _ Hchained Hwhole); [discriminate|].
  cbv zeta in Hcheck. set (Scale' := match peak it with Some _ => _ | None => _ end) in Hcheck.
  assert (HScale' : scale_bounds Scale' first)
    by (unfold Scale'; destruct (peak it); [apply scale_at_ok|exact HScale]).
  clearbody Scale'. take Hjob from Hcheck.
  assert (Hcovered : forall K, covers (sizes it) first K -> holds K).
  { intros K. destruct HScale' as (s & Hs & Hsigma). pose proof (rootI_ok first) as Hroot.
    apply (check_job_ok first K Scale' _ s (s / root first)) with (6 := Hjob); try assumption.
    - enclose.
    - intros HK. now apply scale_falls. }
  assert (Hafter : forall next, (first <= next)%nat ->
    (forall K, (first <= K < next)%nat -> holds K) ->
    sweep Scale' (Zn next) (Zn next) jobs = true -> holds_from l (odd k) (real_of t) start).
  { intros next Hnext Hbetween Hrest K HK.
    destruct (le_lt_dec first K); [destruct (le_lt_dec next K)|].
    - apply (IH Scale' next next); [lia|now apply (scale_later _ first)|red; lia|exact Hrest|easy].
    - apply Hbetween. lia.
    - apply (Hchained 0%nat K); lia. }
  unfold check_job in Hjob. cbv zeta in Hjob.
  destruct (sizes it) as [|more|more|]; cbn [covers] in Hcovered.
  - apply (Hafter (first + 1)%nat); [lia|intros K HK; apply Hcovered; lia|].
    now rewrite Nat2Z.inj_add.
  - take Hmore%Z.leb_le from Hjob. rewrite <- (Z2Nat.id (Zn first + more + 1)) in Hcheck by lia.
    apply Hafter in Hcheck; [exact Hcheck|lia|intros K HK; apply Hcovered; lia].
  - take Hmore%Z.leb_le from Hjob. rewrite <- (Z2Nat.id (Zn first + more + 1)) in Hcheck by lia.
    apply IH in Hcheck; [exact Hcheck|lia|apply (scale_later _ first); [lia|exact HScale']|].
    intros c K0 K HK0 Hshift. destruct (le_lt_dec first K0).
    + apply Hcovered. exists c, K0. lia.
    + apply (Hchained c K0); lia.
  - intros K HK. destruct (le_lt_dec first K); [now apply Hcovered|apply (Hchained 0%nat K); lia].
Qed.

Theorem sweep_ok jobs first : (k <= first)%nat ->
  sweep I.nai (Zn first) (Zn first) jobs = true -> holds_from l (odd k) (real_of t) first.
Proof. intros Hfirst. apply sweep_from; [exact Hfirst|apply scale_unknown|red; lia]. Qed.
End Jobs.
