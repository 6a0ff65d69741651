(** The check of a grid of pieces (Fact 9), for any bound E that lies below its tangents. *)
From Coq Require Import Reals ZArith List Lra Lia Psatz.
From SmartRule Require Import Spec Facts Reduce Intervals Recurrences Enclose.
Import ListNotations.
Open Scope R_scope.

Definition fraction := (Z * Z)%type.
Definition real_of (x : fraction) := IZR (fst x) / IZR (snd x).
Definition number {e : settings} (x : fraction) := (#(fst x) / #(snd x))%I.

Lemma number_ok {e : settings} x : encloses (number x) (real_of x).
Proof. unfold number, real_of. enclose. Qed.

Definition inside {e : settings} P := below zero P AND below P (one / two)%I.

Lemma inside_ok {e : settings} {P} p : inside P = true -> encloses P p -> 0 < p < 1 / 2.
Proof.
  unfold inside. intros Hcheck HP. take Hpos from Hcheck.
  split; [apply (below_ok _ _ Hpos)|apply (below_ok _ _ Hcheck)]; enclose.
Qed.

(** A piece starts where the one before it ends. E is bounded by its tangent at a point, or else by
    its leading term at 0. *)
Record piece := Piece { upto : fraction; tangent_at : option fraction }.

(** The power law that has this value and slope at this point. *)
Record law := Law { value : interval; slope : interval; point : interval }.

Definition law_above (W : law) (E : R -> R) := exists c s x,
  encloses (value W) c /\ encloses (slope W) s /\ encloses (point W) x /\
  (0 < x < 1 / 2 -> forall p, 0 < p < 1 / 2 -> E p <= power_law c s x p).

Definition lawI {e : settings} C S X P := (C * expI (S * lnI (P / X)))%I.

Lemma lawI_ok {e : settings} {ok : sound e} C c S s X x P p :
  encloses C c -> encloses S s -> encloses X x -> encloses P p -> 0 < x -> 0 < p ->
  encloses (lawI C S X P) (power_law c s x p).
Proof.
  intros HC HS HX HP Hx Hp. unfold lawI, power_law.
  rewrite <- Rcomplements.ln_div by assumption. enclose.
Qed.

(** * The bound E = kappa * pass, where pass is at most the tail Ibeta a b *)

Definition tangent {e : settings} (a b : Z) (pass : evaluator) Kappa (it : piece) : law :=
  match tangent_at it with
  | Some x => let X := number x in let U := pass X in Law (Kappa * fst U) (snd U) X
  | None =>
      let V := number (upto it) in
      Law (Kappa * (beta_constI a b * power V (a + 1) / (#a + one))) (#a + one) V
  end%I.

Lemma tangent_ok {e : settings} a b passI pass pass_slope Kappa kappa it :
  computes passI pass pass_slope -> bowed pass pass_slope ->
  (forall p, 0 < p < 1 / 2 -> pass p <= Ibeta a b p) -> encloses Kappa kappa -> 0 <= kappa ->
  let W := tangent (Zn a) (Zn b) passI Kappa it in
  @inside (shorter e) (point W) = true -> law_above W (fun p => kappa * pass p).
Proof.
  intros Hpass Hbowed Htail HKappa Hkappa. unfold tangent, law_above.
  destruct (tangent_at it) as [x|]; cbv zeta; cbn [value slope point]; intros Hinside.
  - pose proof (number_ok x) as HX.
    destruct (Hpass _ _ HX (inside_ok _ Hinside HX)) as [Hvalue Hslope].
    do 3 eexists. do 3 (split; [enclose|]). intros Hx p Hp.
    unfold power_law. rewrite Rmult_assoc. apply Rmult_le_compat_l; [exact Hkappa|].
    exact (bowed_below_tangent _ _ _ _ Hbowed Hx Hp).
  - pose proof (number_ok (upto it)) as HV. pose proof (beta_constI_ok a b) as Hconst.
    replace (Zn a + 1)%Z with (Zn (S a)) by lia.
    do 3 eexists. do 3 (split; [enclose|]). intros Hv p Hp.
    unfold power_law. rewrite Rmult_assoc. apply Rmult_le_compat_l; [exact Hkappa|].
    eapply Rle_trans; [now apply Htail|apply Ibeta_le_leading; lra].
Qed.

(** * The grid *)

Section Grid.
Context {e : settings}.
(** The code holds n = 2k+1 as the binary integer k_, and the proofs as the natural number k. *)
Variables (k_ : Z) (g_n g_N : evaluator) (Sigma : interval) (touch : piece -> law).

(** [start] holds the piece's left end u and g_n(u), unless that end is 0. *)
Definition check_piece (start : option (interval * interval)) V Gv (W : law) :=
  (let C := value W in let S := slope W in let X := point W in
   let Ratio := fst (g_N V) / Gv in
   let Risk_v := lawI (Sigma * C) S X V in
   at_most zero C AND
   match start with
   | None => at_most #k_ S AND at_most (Risk_v + Ratio * Gv) Gv
   | Some (U, Gu) =>
       let Risk_u := lawI (Sigma * C) S X U in
       (at_most (Risk_u + Ratio * Gu) Gu AND at_most (Risk_v + Ratio * Gv) Gv) OR
       (below C one AND
        let G := g_N X in let rest := lawI ((one - C) * fst G) (snd G - S * C / (one - C)) X in
        at_most (Risk_u + rest U) Gu AND at_most (Risk_v + rest V) Gv)
   end)%I.

(** The grid must end where g_n has reached [Level]. [end_of] reads a piece's end, with more digits
    than the comparisons here use. *)
Fixpoint check_grid (end_of : piece -> interval) Level start (pieces : list piece) :=
  match pieces with
  | [] => match start with Some (_, Gu) => at_most Level Gu | None => false end
  | it :: pieces =>
      let V := end_of it in
      inside V AND
      let Gv := fst (g_n V) in let W := touch it in
      inside (point W) AND check_piece start V Gv W AND
      check_grid end_of Level (Some (V, Gv)) pieces
  end.

Context {ok : sound e}.
Variables (k j : nat) (sigma : R) (E : R -> R).
Hypothesis Hk : k_ = Zn k.
Hypothesis Hg_n : computes g_n (g k) (g_slope k).
Hypothesis Hg_N : computes g_N (g (k + j)) (g_slope (k + j)).
Hypotheses (HSigma : encloses Sigma sigma) (Hsigma : sigma_le (k + j) sigma).

Let safe_upto u := forall p, 0 < p <= u -> safe k (k + j) sigma (E p) p.
Let reached (start : option (interval * interval)) :=
  match start with
  | None => True
  | Some (U, Gu) => exists u, encloses U u /\ encloses Gu (g k u) /\ 0 < u < 1 / 2 /\ safe_upto u
  end.

(** Reads an inequality between real numbers off a comparison that came out true. *)
Local Ltac by_check H := apply (at_most_ok _ _ H); enclose; apply lawI_ok; enclose; lra.

Lemma check_piece_ok start V v Gv W :
  reached start -> encloses V v -> 0 < v < 1 / 2 -> encloses Gv (g k v) ->
  inside (point W) = true -> law_above W E -> check_piece start V Gv W = true -> safe_upto v.
Proof.
  intros Hstart HV Hv HGv Hx (c & s & x & HC & HS & HX & Habove) Hcheck p Hp.
  apply (fun H => inside_ok _ H HX) in Hx. specialize (Habove Hx p ltac:(lra)).
  unfold check_piece in Hcheck. cbv zeta in Hcheck. rewrite Hk in Hcheck. take Hnonneg from Hcheck.
  assert (Hc : 0 <= c) by (apply (at_most_ok _ _ Hnonneg); enclose).
  destruct (Hg_N V v HV Hv) as [Hat_v _], (Hg_N _ x HX Hx) as [Hat_x Hslope].
  destruct start as [[U Gu]|].
  - destruct Hstart as (u & HU & HGu & Hu & Hearlier).
    destruct (Rle_dec p u) as [Hbefore|Hafter]; [apply Hearlier; lra|].
    destruct (either _ _ Hcheck) as [Hright|Hright].
    + take Hleft from Hright. apply (ratio_test k j sigma _ c s x u v); auto; try lra.
      intros y [->| ->]; [by_check Hleft|by_check Hright].
    + take Hsmall from Hright. take Hleft from Hright.
      apply (tangent_test k j sigma _ c s x u v); auto; try lra.
      * apply (below_ok _ _ Hsmall); enclose.
      * intros y [->| ->]; [by_check Hleft|by_check Hright].
  - take Hsteep from Hcheck. apply (first_test k j sigma _ c s x v); auto; try lra.
    + by_check Hsteep.
    + by_check Hcheck.
Qed.

Theorem check_grid_ok end_of Level level pieces :
  (forall it, encloses (end_of it) (real_of (upto it))) ->
  (forall it, inside (point (touch it)) = true -> law_above (touch it) E) ->
  encloses Level level -> check_grid end_of Level None pieces = true ->
  exists u, 0 < u < 1 / 2 /\ level <= g k u /\ safe_upto u.
Proof.
  intros Hends Htouch HLevel.
  enough (Hfrom : forall start, reached start -> check_grid end_of Level start pieces = true ->
    exists u, 0 < u < 1 / 2 /\ level <= g k u /\ safe_upto u) by exact (Hfrom None I).
  induction pieces as [|it pieces IH]; intros start Hstart Hcheck; cbn [check_grid] in Hcheck.
  - destruct start as [[U Gu]|]; [|discriminate]. destruct Hstart as (u & _ & HGu & Hu & Hsafe).
    exists u. split; [exact Hu|]. split; [exact (at_most_ok _ _ Hcheck HLevel HGu)|exact Hsafe].
  - cbv zeta in Hcheck. take Hv from Hcheck. take Hx from Hcheck. take Hpiece from Hcheck.
    pose proof (Hends it) as HV. apply (fun H => inside_ok _ H HV) in Hv.
    destruct (Hg_n _ _ HV Hv) as [HGv _]. refine (IH _ _ Hcheck).
    exists (real_of (upto it)). do 3 (split; [assumption|]).
    exact (check_piece_ok _ _ _ _ _ Hstart HV Hv HGv Hx (Htouch it Hx) Hpiece).
Qed.
End Grid.
