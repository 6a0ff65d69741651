(** Interval arithmetic, from the Interval library, and a tactic that finds the real number which an
    expression encloses. An interval has the name of its number, with a capital: P encloses p. *)
From Coq Require Import Reals ZArith Lra.
From Interval Require Import Specific_bigint Specific_ops Float_full Interval Xreal Basic.
Module F := SpecificFloat BigIntRadix2.
Module I := FloatIntervalFull F.
Open Scope R_scope.

Notation interval := I.type.
Definition encloses (X : interval) (x : R) := contains (I.convert X) (Xreal x).

(** Only speed and success depend on these, apart from what [sound] asks. *)
Class settings := Settings {
  precision : F.precision;
  short_precision : F.precision; (* enough where nothing cancels *)
  accuracy : Z;                  (* the bits that an evaluator aims at *)
  tolerance : interval;          (* 2 ^ - accuracy *)
  cutoff : interval;             (* below this, exp is only known to lie in [0, tiny] *)
  tiny : interval;
  two_pi : interval }.

Class sound (e : settings) : Prop := {
  two_pi_ok : encloses two_pi (2 * PI);
  tiny_ok : exists c, encloses cutoff c /\ encloses tiny (exp c) }.

Definition shorter (e : settings) : settings :=
  Settings short_precision short_precision accuracy tolerance cutoff tiny two_pi.

#[export] Instance shorter_sound e (ok : sound e) : sound (shorter e).
Proof. destruct ok. now split. Qed.

Definition zero := I.fromZ_small 0.
Definition one := I.fromZ_small 1.
Definition two := I.fromZ_small 2.
Definition add {e : settings} := I.add precision.
Definition sub {e : settings} := I.sub precision.
Definition mul {e : settings} := I.mul precision.
Definition div {e : settings} := I.div precision.
Definition lnI {e : settings} := I.ln precision.
Definition sqrtI {e : settings} := I.sqrt precision.
Definition int {e : settings} := I.fromZ precision.
Definition power {e : settings} := I.power_int precision.

Declare Scope interval_scope.
Delimit Scope interval_scope with I.
Infix "+" := add : interval_scope.
Infix "-" := sub : interval_scope.
Infix "*" := mul : interval_scope.
Infix "/" := div : interval_scope.
Notation "# z" := (int z%Z) (at level 5).

(** True only if the comparison holds for every point of the two intervals. *)
Definition below {e : settings} X Y :=
  match I.sign_strict (Y - X)%I with Xgt => true | _ => false end.
Definition at_most {e : settings} X Y :=
  match I.sign_large (Y - X)%I with Xgt | Xeq => true | _ => false end.

(** Addition aligns mantissas exactly, so a number like exp(-10^72) must never reach it. *)
Definition negligible {e : settings} := I.join zero tiny.
Definition expI {e : settings} X := if below X cutoff then negligible else I.exp precision X.

(** The bytecode machine evaluates both sides of && and ||. These stop early. *)
Notation "a 'AND' b" := (if a then b else false) (at level 80, right associativity).
Notation "a 'OR' b" := (if a then true else b) (at level 85, right associativity).

Lemma both (a b : bool) : (a AND b) = true -> a = true /\ b = true.
Proof. now destruct a. Qed.
Lemma either (a b : bool) : (a OR b) = true -> a = true \/ b = true.
Proof. destruct a; auto. Qed.

(** Takes the first conjunct off a check, and names it. *)
Tactic Notation "take" simple_intropattern(first) "from" ident(check) :=
  apply both in check; destruct check as [first check].

Lemma encloses_eq X x y : encloses X x -> x = y -> encloses X y.
Proof. now intros Hx <-. Qed.
Lemma encloses_nan X x : contains (I.convert X) Xnan -> encloses X x.
Proof. unfold encloses. now destruct (I.convert X). Qed.
Lemma encloses_zero : encloses zero 0. Proof. now apply I.fromZ_small_correct. Qed.
Lemma encloses_one : encloses one 1. Proof. now apply I.fromZ_small_correct. Qed.
Lemma encloses_two : encloses two 2. Proof. now apply I.fromZ_small_correct. Qed.
Lemma encloses_int {e : settings} z : encloses #z (IZR z). Proof. apply I.fromZ_correct. Qed.
Lemma encloses_nat {e : settings} n : encloses #(Z.of_nat n) (INR n).
Proof. rewrite INR_IZR_INZ. apply encloses_int. Qed.

Lemma encloses_between X Y x y z :
  encloses X x -> encloses Y y -> x <= z <= y -> encloses (I.join X Y) z.
Proof. intros Hx Hy. apply contains_connected; apply I.join_correct; [now left|now right]. Qed.

Section Rules.
Context {e : settings} (X Y : interval) (x y : R) (Hx : encloses X x) (Hy : encloses Y y).

Lemma encloses_add : encloses (X + Y)%I (x + y).
Proof. exact (I.add_correct _ X Y (Xreal x) (Xreal y) Hx Hy). Qed.
Lemma encloses_sub : encloses (X - Y)%I (x - y).
Proof. exact (I.sub_correct _ X Y (Xreal x) (Xreal y) Hx Hy). Qed.
Lemma encloses_mul : encloses (X * Y)%I (x * y).
Proof. exact (I.mul_correct _ X Y (Xreal x) (Xreal y) Hx Hy). Qed.
Lemma encloses_sqrt : encloses (sqrtI X) (sqrt x).
Proof. exact (I.sqrt_correct _ X (Xreal x) Hx). Qed.
Lemma encloses_abs : encloses (I.abs X) (Rabs x).
Proof. exact (I.abs_correct X (Xreal x) Hx). Qed.

Lemma encloses_div : encloses (X / Y)%I (x / y).
Proof.
  pose proof (I.div_correct precision X Y _ _ Hx Hy) as Hdiv. unfold Xbind2, Xdiv' in Hdiv.
  destruct is_zero; [apply encloses_nan|]; exact Hdiv.
Qed.

Lemma encloses_ln : encloses (lnI X) (ln x).
Proof.
  pose proof (I.ln_correct precision X _ Hx) as Hln. unfold Xbind, Xln' in Hln.
  destruct is_positive; [|apply encloses_nan]; exact Hln.
Qed.

Lemma encloses_power n : encloses (power X (Z.of_nat n)) (x ^ n).
Proof.
  pose proof (I.power_int_correct precision (Z.of_nat n) X _ Hx) as Hpower.
  destruct n; [exact Hpower|]. unfold Z.of_nat, Xpower_int, Xbind, Xpower_int' in Hpower.
  rewrite SuccNat2Pos.id_succ in Hpower. exact Hpower.
Qed.
End Rules.

Lemma below_ok {e : settings} {X Y} x y :
  below X Y = true -> encloses X x -> encloses Y y -> x < y.
Proof.
  unfold below. intros Hcheck Hx Hy. pose proof (I.sign_strict_correct (Y - X)%I) as Hsign.
  destruct I.sign_strict; try discriminate.
  destruct (Hsign _ (encloses_sub _ _ _ _ Hy Hx)) as [_ Hpos]. cbn [proj_val] in Hpos. lra.
Qed.

Lemma at_most_ok {e : settings} {X Y} x y :
  at_most X Y = true -> encloses X x -> encloses Y y -> x <= y.
Proof.
  unfold at_most. intros Hcheck Hx Hy. pose proof (I.sign_large_correct (Y - X)%I) as Hsign.
  destruct I.sign_large; try discriminate; specialize (Hsign _ (encloses_sub _ _ _ _ Hy Hx)).
  - injection Hsign. lra.
  - destruct Hsign as [_ Hnonneg]. cbn [proj_val] in Hnonneg. lra.
Qed.

Lemma encloses_negligible {e : settings} {ok : sound e} X x y :
  below X cutoff = true -> encloses X x -> 0 <= y <= exp x -> encloses negligible y.
Proof.
  intros Hcheck Hx Hy. destruct tiny_ok as (c & Hcutoff & Htiny).
  apply (encloses_between _ _ _ _ _ encloses_zero Htiny).
  pose proof (exp_increasing _ _ (below_ok _ _ Hcheck Hx Hcutoff)) as Hless. lra.
Qed.

Lemma encloses_exp {e : settings} {ok : sound e} X x : encloses X x -> encloses (expI X) (exp x).
Proof.
  intros Hx. unfold expI. destruct below eqn:Hcheck.
  - apply (encloses_negligible _ _ _ Hcheck Hx). pose proof (exp_pos x). lra.
  - exact (I.exp_correct _ X _ Hx).
Qed.

(** Solves [encloses X ?x] by the syntax of X, and leaves the parts that it does not know.
    Unification must never unfold an interval operation: that can take minutes. *)
Ltac enclose :=
  lazymatch goal with
  | known : encloses ?X _ |- encloses ?X _ => exact known
  | |- encloses (add _ _) _ => eapply encloses_add; enclose
  | |- encloses (sub _ _) _ => eapply encloses_sub; enclose
  | |- encloses (mul _ _) _ => eapply encloses_mul; enclose
  | |- encloses (div _ _) _ => eapply encloses_div; enclose
  | |- encloses (lnI _) _ => eapply encloses_ln; enclose
  | |- encloses (expI _) _ => eapply encloses_exp; enclose
  | |- encloses (sqrtI _) _ => eapply encloses_sqrt; enclose
  | |- encloses (I.abs _) _ => eapply encloses_abs; enclose
  | |- encloses (power _ _) _ => eapply encloses_power; enclose
  | |- encloses (int (Z.of_nat _)) _ => apply encloses_nat
  | |- encloses (int _) _ => apply encloses_int
  | |- encloses zero _ => exact encloses_zero
  | |- encloses one _ => exact encloses_one
  | |- encloses two _ => exact encloses_two
  | |- encloses two_pi _ => exact two_pi_ok
  | |- _ => idtac
  end.

(** The same, where the real number is written in another way. An equation is left. *)
Ltac enclose_equal := eapply encloses_eq; [enclose|].

(** [long] bits in all, [bits] of accuracy, and exp(-[depth]) counts as nothing. *)
Definition tuning (long bits : positive) (depth : Z) : settings :=
  let short := F.PtoP (bits + 16) in
  let least := I.fromZ short (- depth) in
  Settings (F.PtoP long) short (Zpos bits) (I.power_int short two (Zneg bits))
    least (I.exp (F.PtoP 30) least) (I.mul short two (I.pi short)).

#[export] Instance tuning_sound long bits depth : sound (tuning long bits depth).
Proof.
  split; unfold tuning; cbv zeta; cbn [two_pi cutoff tiny].
  - exact (I.mul_correct _ _ _ (Xreal 2) (Xreal PI) encloses_two (I.pi_correct _)).
  - eexists. split; [apply I.fromZ_correct|exact (I.exp_correct _ _ _ (I.fromZ_correct _ _))].
Qed.
