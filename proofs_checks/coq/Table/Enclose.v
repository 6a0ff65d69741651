(* Interval evaluators for the binomial tail and g, with their proofs.  No choice of depth is trusted. *)
From Coq Require Import Reals ZArith Lra Lia Psatz.
From Interval Require Import Specific_bigint Specific_ops Float_full Interval Xreal Basic.
From SmartRule Require Import Spec Facts Chain Stirling Reduce Series.
Module F := SpecificFloat BigIntRadix2.
Module I := FloatIntervalFull F.
Open Scope R_scope.

Definition Enc (i : I.type) (x : R) := contains (I.convert i) (Xreal x).
Lemma Enc_eq i x y : Enc i x -> x = y -> Enc i y. Proof. now intros H <-. Qed.
Lemma nan_all i x : contains i Xnan -> contains i (Xreal x). Proof. now destruct i. Qed.

(* The precision; the accuracy aimed at; and three constants. *)
Record env := Env { pr : F.precision; bits : Z; tol : I.type; cutoff : I.type; tiny : I.type; twopi : I.type }.
Existing Class env.
Class sound (e : env) : Prop := { twopi_ok : Enc (twopi e) (2 * PI); tiny_ok : exists c, Enc (cutoff e) c /\ Enc (tiny e) (exp c) }.
Definition add {e : env} := I.add (pr e).  Definition sub {e : env} := I.sub (pr e).
Definition mul {e : env} := I.mul (pr e).  Definition div {e : env} := I.div (pr e).
Definition log {e : env} := I.ln (pr e).   Definition root {e : env} := I.sqrt (pr e).
Definition int {e : env} := I.fromZ (pr e). Definition power {e : env} x n := I.power_int (pr e) x n.
Definition zero := I.fromZ_small 0.  Definition one := I.fromZ_small 1.  Definition two := I.fromZ_small 2.
Declare Scope i. Delimit Scope i with i.
Infix "+" := add : i.  Infix "-" := sub : i.  Infix "*" := mul : i.  Infix "/" := div : i.
Notation "# z" := (int z%Z) (at level 5).
Definition lt {e : env} a b := match I.sign_strict (b - a)%i with Xgt => true | _ => false end.
Definition le {e : env} a b := match I.sign_large (b - a)%i with Xgt | Xeq => true | _ => false end.
(* Never let a number like exp(-10^72) reach I.add, which aligns mantissas exactly. *)
Definition cexp {e : env} x := if lt x (cutoff e) then I.join zero (tiny e) else I.exp (pr e) x.

Section Rules.
Context {e : env} {ok : sound e}.
Lemma Enc_add a b x y : Enc a x -> Enc b y -> Enc (a + b)%i (x + y). Proof. apply (I.add_correct _ a b (Xreal x) (Xreal y)). Qed.
Lemma Enc_sub a b x y : Enc a x -> Enc b y -> Enc (a - b)%i (x - y). Proof. apply (I.sub_correct _ a b (Xreal x) (Xreal y)). Qed.
Lemma Enc_mul a b x y : Enc a x -> Enc b y -> Enc (a * b)%i (x * y). Proof. apply (I.mul_correct _ a b (Xreal x) (Xreal y)). Qed.
Lemma Enc_div a b x y : Enc a x -> Enc b y -> Enc (a / b)%i (x / y).
Proof. intros A B. generalize (I.div_correct (pr e) a b _ _ A B). unfold Xbind2, Xdiv'. destruct is_zero; [apply nan_all|exact (fun H => H)]. Qed.
Lemma Enc_log a x : Enc a x -> Enc (log a) (ln x).
Proof. intros A. generalize (I.ln_correct (pr e) a _ A). unfold Xbind, Xln'. destruct is_positive; [exact (fun H => H)|apply nan_all]. Qed.
Lemma Enc_root a x : Enc a x -> Enc (root a) (sqrt x). Proof. apply (I.sqrt_correct _ a (Xreal x)). Qed.
Lemma Enc_int z : Enc #z (IZR z). Proof. apply I.fromZ_correct. Qed.
Lemma Enc_nat n : Enc #(Z.of_nat n) (INR n). Proof. rewrite INR_IZR_INZ. apply Enc_int. Qed.
Lemma Enc_zero : Enc zero 0. Proof. now apply I.fromZ_small_correct. Qed.
Lemma Enc_one : Enc one 1. Proof. now apply I.fromZ_small_correct. Qed.
Lemma Enc_two : Enc two 2. Proof. now apply I.fromZ_small_correct. Qed.
Lemma Enc_power a x n : Enc a x -> Enc (power a (Z.of_nat n)) (x ^ n).
Proof.
  intros A. generalize (I.power_int_correct (pr e) (Z.of_nat n) a _ A). destruct n. exact (fun H => H).
  unfold Z.of_nat, Xpower_int, Xbind, Xpower_int'. rewrite SuccNat2Pos.id_succ. exact (fun H => H).
Qed.
Lemma Enc_join a b x y z : Enc a x -> Enc b y -> x <= z <= y -> Enc (I.join a b) z.
Proof. intros A B. apply contains_connected; apply I.join_correct; [left; exact A|right; exact B]. Qed.
Lemma lt_ok a b x y : lt a b = true -> Enc a x -> Enc b y -> x < y.
Proof.
  unfold lt. intros H A B. generalize (I.sign_strict_correct (b - a)%i). destruct I.sign_strict; try discriminate.
  intros K. destruct (K _ (Enc_sub _ _ _ _ B A)) as [_ P]. cbn [proj_val] in P. lra.
Qed.
Lemma le_ok a b x y : le a b = true -> Enc a x -> Enc b y -> x <= y.
Proof.
  unfold le. intros H A B. generalize (I.sign_large_correct (b - a)%i). destruct I.sign_large; try discriminate; intros K;
  specialize (K _ (Enc_sub _ _ _ _ B A)); [injection K|destruct K as [_ P]; cbn [proj_val] in P]; lra.
Qed.
Lemma Enc_exp a x : Enc a x -> Enc (cexp a) (exp x).
Proof.
  intros A. unfold cexp. destruct (lt a _) eqn:H; [|apply (I.exp_correct _ a _ A)]. destruct tiny_ok as (c & C & D).
  apply (Enc_join _ _ _ _ _ Enc_zero D). split; left. apply exp_pos. apply exp_increasing, (lt_ok _ _ _ _ H A C).
Qed.
End Rules.

(* Solves Enc i ?x by the syntax of i.  Unification must never unfold an interval operation. *)
Ltac enc := lazymatch goal with
  | H : Enc ?i _ |- Enc ?i _ => exact H
  | |- Enc (add _ _) _ => eapply Enc_add; enc   | |- Enc (sub _ _) _ => eapply Enc_sub; enc
  | |- Enc (mul _ _) _ => eapply Enc_mul; enc   | |- Enc (div _ _) _ => eapply Enc_div; enc
  | |- Enc (log _) _ => eapply Enc_log; enc     | |- Enc (root _) _ => eapply Enc_root; enc
  | |- Enc (cexp _) _ => eapply Enc_exp; enc    | |- Enc (power _ _) _ => eapply Enc_power; enc
  | |- Enc (int (Z.of_nat _)) _ => apply Enc_nat | |- Enc (int _) _ => apply Enc_int
  | |- Enc zero _ => exact Enc_zero | |- Enc one _ => exact Enc_one | |- Enc two _ => exact Enc_two
  | |- Enc (twopi _) _ => exact twopi_ok | |- _ => idtac end.
Ltac encl := eapply Enc_eq; [enc|].

Section Eval.
Context {e : env}.
Open Scope i.
Definition muI n := let a := one / (#12 * n) in I.join (a - a / (#30 * n * n)) a.
Fixpoint product (j : nat) A C r := match j with O => r | S j => product j (A + one) (C + one) (r * C / A) end.
Definition cstI (a b : Z) := product (Z.to_nat a) one (#b + two) (#b + one).
(* Stirling's error is about 1/m^3.  Where that is too coarse and m is moderate, multiply out. *)
Definition short (m : Z) := ((m <? 64) || (m <? 10000) && (3 * Z.log2 m + 27 <? bits e))%Z%bool.
(* p (1-p) density a b p *)
Definition front (a b : Z) p := let q := one - p in
  if short (Z.min a b) then p * q * ((if (a <? b)%Z then cstI a b else cstI b a) * power p a * power q b) else
  let A := #a + one in let B := #b + one in let M := A + B in
  cexp (log (A * B / (twopi e * M)) / two + (muI M - muI A - muI B) + A * log (p * M / A) + B * log (q * M / B)).
Fixpoint rho (j : nat) r pq gap d M := match j with
  | O => I.upper_extent zero
  | S j => r * pq / (d + r * gap + (M + r) * rho j (r + one) pq gap d M) end.
(* Two enclosures of Ibeta a b p / (p density a b p). *)
Definition fraction j A M p := let d := A - M * p in let q := one - p in q / (d + M * rho j one (p * q) (one - two * p) d M).
Fixpoint terms (j : nat) A (b : Z) B M p odds :=
  if (b =? 0)%Z then one / A else match j with
  | O => fraction 0 A M p
  | S j => (one + B * odds * terms j (A + one) (b - 1) (B - one) M p odds) / A end.
Definition mills (j : nat) (a b : Z) p := let A := #a + one in let B := #b in let M := A + B + one in
  if lt #(4 * Z.of_nat j * Z.of_nat j) (M * p * (one - p)) then fraction j A M p else terms j A b B M p (p / (one - p)).
Fixpoint refine (fuel j : nat) (f : nat -> I.type) (good : I.type -> bool) :=
  let H := f j in match fuel with O => H | S fuel => if good H then H else refine fuel (2 * j + 1) f good end.
Definition width x := I.abs (x - x).
(* Ibeta a b p and p density a b p *)
Definition beta (a b : Z) p := let q := one - p in let f := front a b p in let d := f / q in
  (if (b <? 128)%Z then d * mills 128 a b p else
   if lt (#(a + b + 2) * p) #(a + 1) then d * refine 12 1 (fun j => mills j a b p) (fun H => lt (width H) (tol e * H))
   else one - f / p * refine 12 1 (fun j => mills j b a q) (fun H => lt (f / p * width H) (tol e)), d).
Fixpoint innerI (j : nat) s C xx := match j with
  | O => two / (s - (s + C) * xx * I.join zero one)
  | S j => (two + (s + C) * xx * innerI j (s + two) C xx) / s end.
Definition vote (K : Z) p := let x := one - two * p in
  if ((64 <=? K)%Z && lt (#K * x * x) one)%bool then let f := front K K p in
    (one / two - x * f * innerI (Z.to_nat (bits e / 5 + 12)) one (two * #K + two) (x * x), f / (one - p))
  else beta K K p.
(* g K p and slope K p *)
Definition gI K p := let v := vote K p in let x := one - two * p in (x * fst v / p, snd v / fst v - one / x).
Close Scope i.

Context {ok : sound e}.
Notation Zn := Z.of_nat.
Lemma muI_ok N n : Enc N (INR n) -> 1 <= INR n -> Enc (muI N) (mu n).
Proof.
  intros A H. eapply Enc_join; [enc|enc|]. generalize (stirling n H). unfold below, above. intros S.
  split; [eapply Rle_trans; [|apply S]|eapply Rle_trans; [apply S|]]; right; field; lra.
Qed.
Lemma cstI_ok a b : Enc (cstI (Zn a) (Zn b)) (beta_const a b).
Proof.
  assert (K : forall j a A C r, Enc A (INR a + 1) -> Enc C (INR a + INR b + 2) -> Enc r (beta_const a b) -> Enc (product j A C r) (beta_const (j + a) b)).
  { induction j; intros c A C r HA HC Hr; cbn [product]. exact Hr. replace (S j + c)%nat with (j + S c)%nat by lia.
    apply IHj; encl; rewrite ?beta_const_S, ?S_INR; lra. }
  unfold cstI. rewrite Nat2Z.id. rewrite (plus_n_O a) at 2. apply K; encl; rewrite ?beta_const_0; cbn [INR]; lra.
Qed.
Lemma front_ok a b P p : Enc P p -> 0 < p < 1 -> Enc (front (Zn a) (Zn b) P) (p * (1 - p) * density a b p).
Proof.
  intros H I. unfold front. cbv zeta. destruct short.
  - unfold density. enc. destruct (_ <? _)%Z; [|rewrite beta_const_sym]; apply cstI_ok.
  - generalize (density_pos a b p I) (pos_INR a) (pos_INR b). intros. rewrite <- (exp_ln (_ * density a b p)) by (apply Rmult_lt_0_compat; nra).
    rewrite (front_log a b p I), !S_INR. enc; apply muI_ok; rewrite ?plus_INR, !S_INR; try lra; enc.
Qed.
Lemma fraction_ok j a b A M P p : Enc A (INR a + 1) -> Enc M (INR a + INR b + 2) -> Enc P p -> 0 < p < 1 ->
  Enc (fraction j A M P) (Ibeta a b p / (p * density a b p)).
Proof.
  intros HA HM HP I. generalize (moment_rec a b p) (fun r => moment_gt a b p r I) (density_pos a b p I). intros E G D.
  assert (K : forall j r X, Enc X (INR r + 1) ->
    Enc (rho j X (P * (one - P)) (one - two * P) (A - M * P) M)%i (moment a b p (S r) / moment a b p r)).
  { clear j. induction j; intros r X HX; cbn [rho].
    - apply (I.upper_extent_correct _ _ _ Enc_zero). left. now apply Rdiv_lt_0_compat.
    - encl. apply (IHj (S r)). rewrite S_INR. enc. specialize (E (S r)). rewrite S_INR in E. cbn [pow pred] in E.
      generalize (G r) (G (S r)) (pos_INR r). intros.
      replace (_ + _ * (_ / _)) with ((INR r + 1) * p * (1 - p) * moment a b p r / moment a b p (S r)). field; lra.
      apply Rmult_eq_reg_r with (moment a b p (S r)); [|lra]. field_simplify; lra. }
  unfold fraction. cbv zeta. encl. apply (K j 0%nat). encl. cbn; ring.
  specialize (E 0%nat). specialize (G 0%nat). cbn [pow INR pred] in E. rewrite moment_0 in *.
  replace (_ + _ * (_ / _)) with (p * (1 - p) * density a b p / Ibeta a b p). field; lra.
  apply Rmult_eq_reg_r with (Ibeta a b p); [|lra]. field_simplify; lra.
Qed.
Lemma mills_ok j a b P p : Enc P p -> 0 < p < 1 -> Enc (mills j (Zn a) (Zn b) P) (Ibeta a b p / (p * density a b p)).
Proof.
  intros HP I. unfold mills. cbv zeta. destruct lt. { apply fraction_ok; auto; encl; lra. }
  assert (K : forall j a b A B M, Enc A (INR a + 1) -> Enc B (INR b) -> Enc M (INR a + INR b + 2) ->
    Enc (terms j A (Zn b) B M P (P / (one - P))%i) (Ibeta a b p / (p * density a b p))); [|apply K; encl; lra].
  clear j a b. induction j; intros a b A B M HA HB HM; generalize (density_pos a b p I) (pos_INR a); intros D Pa; cbn [terms];
    (destruct (Z.eqb_spec (Zn b) 0); [replace b with 0%nat in * by lia; encl; rewrite Ibeta_last; field; lra|]).
  now apply fraction_ok. destruct b. lia. replace (Zn (S b) - 1)%Z with (Zn b) by lia. rewrite S_INR in HB, HM.
  encl. apply (IHj (S a) b); encl; rewrite ?S_INR; lra. rewrite Ibeta_next. unfold density. rewrite beta_const_shift. cbn [pow].
  generalize (beta_const_pos a (S b)) (pos_INR b). intros. field. repeat split; try apply pow_nonzero; lra.
Qed.
Lemma refine_ok fuel f good x : (forall j, Enc (f j) x) -> forall j, Enc (refine fuel j f good) x.
Proof. intros H. induction fuel; intros j; cbn [refine]; [|destruct good]; auto. Qed.
Lemma beta_ok a b P p : Enc P p -> 0 < p < 1 ->
  Enc (fst (beta (Zn a) (Zn b) P)) (Ibeta a b p) /\ Enc (snd (beta (Zn a) (Zn b) P)) (p * density a b p).
Proof.
  intros H I. generalize (front_ok a b P p H I) (density_pos a b p I). intros F D. unfold beta. cbv zeta. cbn [fst snd].
  split; [|encl; field; lra]. destruct (_ <? _)%Z; [|destruct lt]; encl.
  apply mills_ok; eauto. field; lra. apply refine_ok; intros; apply mills_ok; eauto. field; lra.
  apply refine_ok; intros; apply (mills_ok _ _ _ _ (1 - p)); [enc|lra]. rewrite Ibeta_sym.
  replace (density b a (1 - p)) with (density a b p). field; lra. unfold density. rewrite beta_const_sym. replace (1 - (1 - p)) with p by ring. ring.
Qed.
Lemma vote_ok K P p : Enc P p -> 0 < p < 1 / 2 -> Enc (fst (vote (Zn K) P)) (T K p) /\ Enc (snd (vote (Zn K) P)) (p * density K K p).
Proof.
  intros H I. assert (J : 0 < p < 1) by lra. unfold vote. cbv zeta. destruct andb; [|now apply beta_ok].
  generalize (front_ok K K P p H J). intros F. cbn [fst snd]. split; [|encl; field; lra]. rewrite inner_T by auto. enc.
  assert (A : forall j s X, Enc X (2 * INR s + 1) -> Enc (innerI j X (two * #(Zn K) + two) ((one - two * P) * (one - two * P)))%i (inner K p s));
    [|apply A; encl; cbn; ring].
  induction j; intros s X HX; cbn [innerI]; generalize (inner_rec K p I s) (inner_falls K p I s) (pos_INR s) (pos_INR K); intros E G Ps PK.
  - assert (0 < inner K p s). { assert (0 <= (2 * INR s + 2 * INR K + 3) * (1 - 2 * p) ^ 2) by (apply Rmult_le_pos; nra). nra. }
    encl. apply (Enc_join _ _ _ _ (inner K p (S s) / inner K p s) Enc_zero Enc_one).
    split; [apply Rcomplements.Rle_div_r|apply Rcomplements.Rle_div_l]; lra.
    replace (_ - _ * (_ / _)) with (2 / inner K p s). field; lra.
    apply Rmult_eq_reg_r with (inner K p s); [|lra]. field_simplify; lra.
  - encl. apply (IHj (S s)). encl. rewrite S_INR. ring. apply Rmult_eq_reg_r with (2 * INR s + 1); [|lra]. field_simplify; lra.
Qed.
Theorem gI_ok K P p : Enc P p -> 0 < p < 1 / 2 -> Enc (fst (gI (Zn K) P)) (g K p) /\ Enc (snd (gI (Zn K) P)) (g_slope K p).
Proof. intros H I. destruct (vote_ok K P p H I). unfold gI, g, g_slope. cbv zeta. cbn [fst snd]. split; encl; lra. Qed.
End Eval.
