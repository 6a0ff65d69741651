(* The checker for a row of Lemma 9, and its soundness.  Sizes are held as K, where N = 2K+1. *)
From Coq Require Import Reals ZArith List Bool Lra Lia Psatz.
From Interval Require Import Xreal Interval.
From SmartRule Require Import Spec Facts Reduce Series Enclose.
Import ListNotations.
Open Scope R_scope.

Definition frac := (Z * Z)%type.
Definition val (x : frac) := IZR (fst x) / IZR (snd x).
Inductive kind := Single | Window | Chain.
(* A piece is (v, x); it starts where the one before it ends, and x = 0 asks for the leading term. *)
Record job := Job { how : kind; size : Z; peak : frac; pieces : list (frac * frac) }.
Notation "a 'AND' b" := (if a then b else false) (at level 80, right associativity).
Notation "a 'OR' b" := (if a then true else b) (at level 85).
Notation Zn := Z.of_nat.

Section Check.
Context {e : env}.
Open Scope i.
Definition num (x : frac) := #(fst x) / #(snd x).
Definition inside p := lt zero p AND lt p (one / two).
Definition lawI c s x p := c * cexp (s * log (p / x)).
Definition pass (w : bool) a b p := let u := beta a b p in
  if w then let d := beta b a p in (fst u - fst d, snd u - snd d) else u.
Definition tangent w a b kappa V (x : frac) :=
  if (fst x =? 0)%Z then (kappa * (cstI a b * power V (a + 1) / (#a + one)), #a + one, V)
  else let u := pass w a b (num x) in (kappa * fst u, snd u / fst u, num x).
Definition piece k K sigma (start : option (I.type * I.type)) V gv c s X :=
  let ratio := fst (gI K V) / gv in let top := lawI (sigma * c) s X in let tv := top V in
  le zero c AND match start with
  | None => le #k s AND le (tv + ratio * gv) gv
  | Some (U, gu) => let tu := top U in
    (le (tu + ratio * gu) gu AND le (tv + ratio * gv) gv) OR
    (lt c one AND let u := gI K X in let Q := lawI ((one - c) * fst u) (snd u - s * c / (one - c)) X in
       le (tu + Q U) gu AND le (tv + Q V) gv) end.
Fixpoint cover k K sigma (touch : I.type -> frac -> I.type * I.type * I.type) start l := match l with
  | [] => match start with Some (_, gu) => le sigma gu | None => false end
  | (v, x) :: l => let V := num v in inside V AND let gv := fst (gI k V) in let u := touch V x in
    inside (snd u) AND piece k K sigma start V gv (fst (fst u)) (snd (fst u)) (snd u) AND cover k K sigma touch (Some (V, gv)) l end.
Definition kappaI (t : frac) a b := let T := num t in let M := #a + one + (#b + one) in
  root ((M * T * (one - T) + #(Z.max 0 ((a + 1) * snd t - fst t * (a + b + 2))) / #(snd t) * (one - two * T)) / twopi e) / front a b T.
Definition cut (t : frac) K := (fst t * (2 * K + 1) / snd t)%Z.
Definition run t k K a b (j : job) := let R := num (peak j) in let u := gI K R in
  inside R AND le zero (snd u) AND
  cover k K (fst u * cexp (snd u * (one / (two * R) - one)))
    (tangent (match how j with Window => true | _ => false end) a b (match how j with Chain => kappaI t a b | _ => one end)) None (pieces j).
Fixpoint class (fuel : nat) t k h jobs K := match fuel with O => false | S fuel =>
  let a := cut t K in if (a =? K)%Z then class fuel t k h jobs (h + K)%Z else
  match find (fun j => size j =? 2 * K + 1)%Z jobs with None => false | Some j =>
    run t k K a (K + K - a) j AND match how j with Chain => true | _ => class fuel t k h jobs (h + K)%Z end end end.
Definition fails t k K (w : frac * frac) := let P := num (fst w) in let R := num (snd w) in let a := cut t K in
  inside P AND inside R AND le P R AND let gp := fst (gI K P) in
  lt (fst (gI k P)) (gp + fst (pass true a (K + K - a) P) * (fst (gI K R) - gp)).
Close Scope i.

Context {ok : sound e}.
Lemma num_ok x : Enc (num x) (val x). Proof. unfold num, val. enc. Qed.
Lemma inside_ok P p : inside P = true -> Enc P p -> 0 < p < 1 / 2.
Proof. unfold inside. destruct (lt zero P) eqn:A; [|discriminate]. intros B H. split; eapply lt_ok; [exact A|enc|enc|exact B|enc|enc]. Qed.
Lemma lawI_ok C c S s X x P p : Enc C c -> Enc S s -> Enc X x -> Enc P p -> 0 < x -> 0 < p -> Enc (lawI C S X P) (power_law c s x p).
Proof. intros. unfold lawI, power_law. rewrite <- Rcomplements.ln_div by auto. enc. Qed.
Lemma both (a b : bool) : (a AND b) = true -> a = true /\ b = true. Proof. now destruct a. Qed.
Lemma either (a b : bool) : (a OR b) = true -> a = true \/ b = true. Proof. destruct a; auto. Qed.
Tactic Notation "split_in" ident(H) ident(A) := apply both in H; destruct H as [A H].

Section Cover.
Variables (k j : nat) (sigma : R) (Sigma : I.type) (E : R -> R) (touch : I.type -> frac -> I.type * I.type * I.type).
Hypotheses (Hcaps : sigma_le (k + j) sigma) (HSigma : Enc Sigma sigma).
Hypothesis Htouch : forall V v x, Enc V v -> 0 < v < 1 / 2 -> let u := touch V x in inside (snd u) = true ->
  exists c s y, Enc (fst (fst u)) c /\ Enc (snd (fst u)) s /\ Enc (snd u) y /\ forall p, 0 < p < 1 / 2 -> E p <= power_law c s y p.
Definition fine p := E p * sigma + (1 - E p) * g (k + j) p <= g k p.
Definition reached (start : option (I.type * I.type)) := match start with None => True
  | Some (U, gu) => exists u, Enc U u /\ Enc gu (g k u) /\ 0 < u < 1 / 2 /\ forall p, 0 < p <= u -> fine p end.
Lemma piece_ok start V v gv C c S s X x : reached start -> Enc V v -> 0 < v < 1 / 2 -> Enc gv (g k v) ->
  Enc C c -> Enc S s -> Enc X x -> 0 < x < 1 / 2 -> (forall p, 0 < p < 1 / 2 -> E p <= power_law c s x p) ->
  piece (Zn k) (Zn (k + j)) Sigma start V gv C S X = true -> forall p, 0 < p <= v -> fine p.
Proof.
  intros R HV Iv Hg HC HS HX Ix B H p I. unfold piece in H. cbv zeta in H. split_in H C0.
  assert (c0 : 0 <= c) by (apply (le_ok _ _ _ _ C0); enc).
  destruct (gI_ok (k + j) V v HV Iv) as [GV _], (gI_ok (k + j) X x HX Ix) as [GX SX].
  assert (TV : Enc (lawI (Sigma * C)%i S X V) (power_law (sigma * c) s x v)) by (apply lawI_ok; enc; lra).
  assert (Bp : E p <= power_law c s x p) by (apply B; lra). destruct start as [[U gu]|].
  - destruct R as (u & HU & GU & Iu & R). destruct (Rle_dec p u). apply R; lra.
    assert (TU : Enc (lawI (Sigma * C)%i S X U) (power_law (sigma * c) s x u)) by (apply lawI_ok; enc; lra).
    apply either in H. destruct H as [H|H]; split_in H A.
    + apply (ratio_test k j sigma _ c s x u v); auto; try lra. intros y [->| ->]; [apply (le_ok _ _ _ _ A)|apply (le_ok _ _ _ _ H)]; enc.
    + split_in H D. apply (tangent_test k j sigma _ c s x u v); auto; try lra. apply (lt_ok _ _ _ _ A); enc.
      intros y [->| ->]; [apply (le_ok _ _ _ _ D)|apply (le_ok _ _ _ _ H)]; enc; apply lawI_ok; enc; lra.
  - split_in H A. apply (first_test k j sigma _ c s x v); auto; try lra; [apply (le_ok _ _ _ _ A)|apply (le_ok _ _ _ _ H)]; enc.
Qed.
Lemma cover_ok l : forall start, reached start -> cover (Zn k) (Zn (k + j)) Sigma touch start l = true ->
  exists u, sigma <= g k u /\ 0 < u < 1 / 2 /\ forall p, 0 < p <= u -> fine p.
Proof.
  induction l as [|[v x] l IH]; intros start R H; cbn [cover] in H.
  - destruct start as [[U gu]|]; [|discriminate]. destruct R as (u & _ & G & R). exists u. split; auto. apply (le_ok _ _ _ _ H); enc.
  - cbv zeta in H. split_in H A. split_in H B. split_in H C. generalize (num_ok v). intros V. apply (fun A => inside_ok _ _ A V) in A.
    destruct (Htouch _ _ x V A B) as (c & s & y & HC & HS & HY & D). apply (fun B => inside_ok _ _ B HY) in B.
    destruct (gI_ok k _ _ V A) as [G _]. refine (IH _ _ H). exists (val v). split; [exact V|split; [exact G|split; [exact A|]]].
    exact (piece_ok _ _ _ _ _ _ _ _ _ _ R V A G HC HS HY B D C).
Qed.
End Cover.

Definition tail (w : bool) a b p := if w then Ibeta a b p - Ibeta b a p else Ibeta a b p.
Definition rate (w : bool) a b p := if w then p * density a b p - p * density b a p else p * density a b p.
Lemma pass_ok w a b P p : Enc P p -> 0 < p < 1 / 2 ->
  Enc (fst (pass w (Zn a) (Zn b) P)) (tail w a b p) /\ Enc (snd (pass w (Zn a) (Zn b) P)) (rate w a b p).
Proof.
  intros H I. assert (J : 0 < p < 1) by lra. destruct (beta_ok a b P p H J), (beta_ok b a P p H J).
  unfold pass, tail, rate. destruct w; cbv zeta; cbn [fst snd]; split; enc.
Qed.
Lemma tangent_ok w a b K kappa : (a < b)%nat -> Enc K kappa -> 0 <= kappa ->
  forall V v x, Enc V v -> 0 < v < 1 / 2 -> let u := tangent w (Zn a) (Zn b) K V x in inside (snd u) = true ->
  exists c s y, Enc (fst (fst u)) c /\ Enc (snd (fst u)) s /\ Enc (snd u) y /\ forall p, 0 < p < 1 / 2 -> kappa * tail w a b p <= power_law c s y p.
Proof.
  intros AB HK K0 V v x HV Iv. unfold tangent. destruct (_ =? _)%Z; cbv zeta; cbn [fst snd]; intros H.
  - replace (Zn a + 1)%Z with (Zn (S a)) by lia. generalize (cstI_ok a b). intros C. do 3 eexists. split; [enc|split; [enc|split; [enc|]]].
    intros p I. generalize (Ibeta_le_leading a b v p ltac:(lra) ltac:(lra)) (Ibeta_range b a p ltac:(lra)). unfold power_law. intros.
    rewrite Rmult_assoc. apply Rmult_le_compat_l; auto. destruct w; cbn [tail]; lra.
  - generalize (num_ok x). intros X. apply (fun H => inside_ok _ _ H X) in H. destruct (pass_ok w a b _ _ X H).
    do 3 eexists. split; [enc|split; [enc|split; [enc|]]]. intros p I. unfold power_law. rewrite Rmult_assoc. apply Rmult_le_compat_l; auto.
    apply (bowed_below_tangent (tail w a b) (fun p => rate w a b p / tail w a b p)); auto. destruct w; [|apply Ibeta_bowed].
    replace b with (a + S (b - a - 1))%nat by lia. apply window_bowed.
Qed.

Section Row.
Variables (t : frac) (k h i : nat).
Hypotheses (Ht : (0 < fst t /\ 2 * fst t < snd t)%Z) (Hi : (Zn i * snd t = fst t * (2 * Zn h))%Z).
Let W : 0 < IZR (snd t). Proof. apply IZR_lt. lia. Qed.
Let T : 0 < val t < 1 / 2.
Proof.
  destruct Ht as [A B]. apply IZR_lt in A, B. rewrite mult_IZR in B.
  split; [apply Rdiv_lt_0_compat|apply (proj2 (Rcomplements.Rlt_div_l _ _ _ W))]; lra.
Qed.
Lemma cut_ok K : exists a b, cut t (Zn K) = Zn a /\ (Zn K + Zn K - Zn a)%Z = Zn b /\ (a + b = K + K)%nat /\ (a <= b)%nat /\
  INR a <= val t * INR (odd K) < INR a + 1.
Proof.
  assert (A : (cut t (Zn K) * snd t <= fst t * Zn (odd K) < (cut t (Zn K) + 1) * snd t)%Z).
  { replace (Zn (odd K)) with (2 * Zn K + 1)%Z by lia. unfold cut. generalize (fst t * (2 * Zn K + 1))%Z. intros z.
    generalize (Z.div_mod z (snd t)) (Z.mod_pos_bound z (snd t)). lia. }
  assert (B : (0 <= cut t (Zn K) <= Zn K)%Z) by nia. exists (Z.to_nat (cut t (Zn K))), (K + K - Z.to_nat (cut t (Zn K)))%nat.
  do 4 (split; [lia|]). rewrite !INR_IZR_INZ, Z2Nat.id by lia. destruct A as [A1 A2]. apply IZR_le in A1. apply IZR_lt in A2.
  rewrite !mult_IZR in A1. rewrite !mult_IZR, plus_IZR in A2. replace (IZR (fst t)) with (val t * IZR (snd t)) in A1, A2 by (unfold val; field; lra). split; nra.
Qed.
Lemma kappaI_ok a b : Enc (kappaI t (Zn a) (Zn b)) (kappa a b (val t)) /\ 0 <= kappa a b (val t).
Proof.
  generalize (num_ok t) (density_pos a b (val t) ltac:(lra)). intros N D. split.
  2: { apply Rcomplements.Rdiv_le_0_compat. apply sqrt_pos. apply Rmult_lt_0_compat; nra. }
  generalize (front_ok a b _ _ N ltac:(lra)). intros F. unfold kappaI, kappa. cbv zeta. encl. rewrite !S_INR. do 4 f_equal.
  set (z := ((Zn a + 1) * snd t - _)%Z). replace (INR a + 1 - _) with (IZR z / IZR (snd t)).
  2: { unfold z, val. rewrite minus_IZR, !mult_IZR, !plus_IZR, <- !INR_IZR_INZ. field. lra. }
  assert (0 < / IZR (snd t) * (1 - 2 * val t)) by (apply Rmult_lt_0_compat; [now apply Rinv_0_lt_compat|lra]).
  destruct (Z.max_spec 0 z) as [[A ->]|[A ->]]; [apply IZR_lt in A; rewrite Rmax_right|apply IZR_le in A; rewrite Rmax_left]; unfold Rdiv; nra.
Qed.
Lemma run_ok j a b jb (K := (k + j)%nat) : (a + b = K + K)%nat -> (a < b)%nat -> INR a <= val t * INR (odd K) < INR a + 1 ->
  run t (Zn k) (Zn K) (Zn a) (Zn b) jb = true ->
  forall c, c = 0%nat \/ how jb = Chain -> Holds Lemma9 (odd k) (val t) (odd (c * h + K)).
Proof.
  intros AB LT F H c Hc. unfold run in H. cbv zeta in H. split_in H A. split_in H B. generalize (num_ok (peak jb)). intros R.
  apply (fun A => inside_ok _ _ A R) in A. destruct (gI_ok K _ _ R A) as [G S].
  generalize (sigma_le_tangent K _ A (le_ok _ _ _ _ B Enc_zero S)). set (s := _ * exp _). intros C.
  set (w := match how jb with Window => true | _ => false end) in H. set (q := match how jb with Chain => kappa a b (val t) | _ => 1 end).
  set (Q := match how jb with Chain => kappaI t _ _ | _ => one end) in H.
  assert (HQ : Enc Q q /\ 0 <= q) by (unfold Q, q; destruct (how jb); [split; [enc|lra] ..|apply kappaI_ok]).
  apply (cover_ok k j s _ (fun p => q * tail w a b p) _ C) in H; [|unfold s; enc|exact (tangent_ok w a b Q q LT (proj1 HQ) (proj2 HQ))|exact I].
  destruct H as (u & U & Iu & D). unfold fine in D. fold K in D.
  assert (Cases : how jb = Chain \/ c = 0%nat /\ q = 1) by (unfold q; destruct (how jb), Hc; auto; discriminate).
  destruct Cases as [E|[-> E]].
  - assert (i <= h + h)%nat by nia. unfold w, q in D. rewrite E in D.
    apply (chain_holds k K (c * h) a b (c * i) (c * (h + h - i)) _ s u); auto; try lra; try nia; [|intros p P; apply D; lra].
    apply (f_equal IZR) in Hi. rewrite !mult_IZR, <- !INR_IZR_INZ in Hi. rewrite !mult_INR, minus_INR, plus_INR by auto.
    unfold val. apply Rmult_eq_reg_r with (IZR (snd t)); [|lra]. rewrite Rmult_assoc, Hi. field. lra.
  - apply Holds_9_of_half, (holds_on_half _ k K _ s u); auto. unfold K; lia. intros p P. eapply Rle_trans; [|apply D; lra].
    rewrite <- AB in *. rewrite Pass_9, E by lra. generalize (Ibeta_range b a p ltac:(lra)) (C p ltac:(lra)). destruct w; cbn [tail]; nra.
Qed.
Lemma class_ok jobs fuel : forall j, class fuel t (Zn k) (Zn h) jobs (Zn (k + j)) = true ->
  forall c, Holds Lemma9 (odd k) (val t) (odd (c * h + (k + j))).
Proof.
  induction fuel; intros j H; cbn [class] in H. discriminate. cbv zeta in H.
  destruct (cut_ok (k + j)) as (a & b & A & B & AB & LE & F). rewrite A, B in H.
  replace (Zn h + Zn (k + j))%Z with (Zn (k + (h + j))) in H by lia. specialize (IHfuel (h + j)%nat).
  assert (N : forall c, (S c * h + (k + j) = c * h + (k + (h + j)))%nat) by (intros; lia).
  destruct (Z.eqb_spec (Zn a) (Zn (k + j))).
  - intros [|c]; [|rewrite N; now apply IHfuel]. cbn [Nat.mul Nat.add]. intros p I.
    generalize (L_falls k (k + j) p ltac:(lia) I). rewrite <- AB in *. rewrite Pass_9 by lra. replace b with a by lia. lra.
  - destruct find as [jb|]; [|discriminate]. split_in H R. generalize (run_ok j a b jb AB ltac:(lia) F R). intros K [|c]. apply K; auto.
    destruct (how jb); [rewrite N; now apply IHfuel ..|apply K; auto].
Qed.
Lemma fails_ok K w : fails t (Zn k) (Zn K) w = true -> ~ Holds Lemma9 (odd k) (val t) (odd K).
Proof.
  unfold fails. cbv zeta. destruct (cut_ok K) as (a & b & -> & -> & AB & _ & F). intros H. split_in H A. split_in H B. split_in H C.
  generalize (num_ok (fst w)) (num_ok (snd w)). intros P R. apply (fun A => inside_ok _ _ A P) in A. apply (fun B => inside_ok _ _ B R) in B.
  apply (fun C => le_ok _ _ _ _ C P R) in C. apply (witness_fails _ _ _ _ (val (fst w)) (val (snd w))); cbn [range]; try lra.
  rewrite <- AB in *. rewrite Pass_9 by lra.
  destruct (gI_ok k _ _ P A) as [G1 _], (gI_ok K _ _ P A) as [G2 _], (gI_ok K _ _ R B) as [G3 _], (pass_ok true a b _ _ P A) as [G4 _].
  apply (lt_ok _ _ _ _ H); enc.
Qed.
End Row.
End Check.

Lemma holds_1 K t : Holds Lemma9 1 t (odd K).
Proof.
  apply (Holds_9_of_half 0). intros p I. assert (J : 0 <= p <= 1) by lra. unfold holds_at.
  generalize (Pass_range Lemma9 t p (odd K) J) (L_le_Lhat K p J). enough (Lhat p (odd K) <= L p (odd 0)) by nra.
  destruct I as [[A| <-] [B|B]]; try lra.
  - apply Lhat_past_peak; [lia|lra|apply (g_slope_lt 0); lra].
  - eapply Rle_trans. apply (proj1 (Lhat_spec K p J) _ (half_majorant K)). rewrite L_T, B. lra.
  - eapply Rle_trans. apply (Lhat_le_line K 1); auto. 2: rewrite L_T; unfold T; rewrite Ibeta_0; lra.
    intros y Y. generalize (L_falls 0 K y ltac:(lia) ltac:(lra)). rewrite L_g, L_T by lra. unfold T at 1. rewrite Ibeta_last. unfold density. rewrite beta_const_0. cbn. nra.
Qed.

Definition setup (work : positive) (bits : Z) : env := let pr := F.PtoP work in let c := I.fromZ pr (- 2 * Zpos work - 2000) in
  Env pr bits (I.power_int pr two (- bits)) c (I.exp pr c) (I.mul pr two (I.pi pr)).
Lemma setup_ok work bits : sound (setup work bits).
Proof.
  split; unfold setup; cbv zeta; cbn [twopi cutoff tiny].
  - exact (I.mul_correct _ _ _ (Xreal 2) (Xreal PI) Enc_two (I.pi_correct _)).
  - eexists. split; [apply I.fromZ_correct|exact (I.exp_correct _ _ _ (I.fromZ_correct _ _))].
Qed.
(* n = 2k+1, N0 = 2 K0 + 1, and 2h is a period of the cut. *)
Definition check (e : env) (k h : nat) (t : frac) (K0 : Z) w jobs :=
  (0 <? fst t)%Z AND (2 * fst t <? snd t)%Z AND (0 <? h)%nat AND (fst t * (2 * Zn h) mod snd t =? 0)%Z AND (Zn k <=? K0)%Z AND
  ((k =? 0)%nat OR forallb (fun r => class 1000 t (Zn k) (Zn h) jobs (K0 + Zn r)) (seq 0 h)) AND
  ((K0 =? 0)%Z OR fails t (Zn k) (K0 - 1) w).

Theorem check_sound work bits k h t K0 w jobs : check (setup work bits) k h t K0 w jobs = true ->
  IsThreshold Lemma9 (odd k) (val t) (2 * K0 + 1).
Proof.
  generalize (setup_ok work bits). generalize (setup work bits). intros e ok H. unfold check in H.
  apply both in H as [A H]. apply both in H as [B H]. apply both in H as [C H]. apply both in H as [D H].
  apply both in H as [E H]. apply both in H as [F G].
  apply Z.ltb_lt in A, B. apply Nat.ltb_lt in C. apply Z.eqb_eq in D. apply Z.leb_le in E.
  assert (Hi : (Zn (Z.to_nat (fst t * (2 * Zn h) / snd t)) * snd t = fst t * (2 * Zn h))%Z).
  { rewrite Z2Nat.id by (apply Z.div_pos; nia). generalize (Z.div_mod (fst t * (2 * Zn h)) (snd t)). lia. }
  split. now exists K0. split. lia. split.
  - intros N [K ->] HN. replace (2 * K + 1)%nat with (odd K) by lia. apply either in F as [F|F].
    { apply Nat.eqb_eq in F as ->. apply holds_1. }
    set (d := (K - Z.to_nat K0)%nat). generalize (Nat.div_mod d h) (Nat.mod_upper_bound d h). intros X Y.
    rewrite forallb_forall in F. specialize (F (d mod h)%nat ltac:(apply in_seq; lia)). cbv beta in F.
    replace (K0 + _)%Z with (Zn (k + (Z.to_nat K0 - k + d mod h))) in F by lia.
    replace K with (d / h * h + (k + (Z.to_nat K0 - k + d mod h)))%nat by lia.
    exact (class_ok t k h _ (conj A B) Hi jobs _ _ F _).
  - intros N1 [K1 ->] P N. destruct (Z_le_dec K0 K1). lia. exfalso. apply either in G as [G|G]. apply Z.eqb_eq in G; lia.
    rewrite <- (Z2Nat.id (K0 - 1)) in G by lia. eapply fails_ok in G; eauto. apply G, N. exists (Z.to_nat (K0 - 1)). lia. lia.
Qed.
