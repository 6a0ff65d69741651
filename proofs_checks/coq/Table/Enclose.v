(** Evaluators for the binomial tail and for g. Each first takes the sizes, does the work that
    depends on them alone, and returns a function of p. *)
From Coq Require Import Reals ZArith Bool Lra Lia Psatz.
From SmartRule Require Import Spec Facts Stirling Front Series Window Chain.
From SmartRule Require Import Intervals Recurrences.
Open Scope R_scope.

(** An evaluator gives a value at p, and the slope there on logarithmic axes. *)
Definition evaluator := interval -> interval * interval.
Definition computes (f : evaluator) (value slope : R -> R) :=
  forall P p, encloses P p -> 0 < p < 1 / 2 ->
  encloses (fst (f P)) (value p) /\ encloses (snd (f P)) (slope p).

Section Enclose.
Context {e : settings}.
Open Scope interval_scope.

(** * The front factor *)

(** Stirling's error is 1 / (360 m^3). Where that is too coarse, multiply out. *)
Definition multiply_out (m : Z) := ((m <? 200000) && (3 * Z.log2 m + 8 <? accuracy))%Z.

Definition heightI {e : settings} A B :=
  let M := A + B in sqrtI (A * B / (two_pi * M)) * expI (muI M - muI A - muI B).

Definition front_by_product (a b : Z) :=
  let C := if (a <? b)%Z then beta_constI a b else beta_constI b a in
  fun P => C * power P (a + 1) * power (one - P) (b + 1).

(** Repeated squaring is cheaper than logarithms, unless the sizes are very large. *)
Definition front_by_stirling (a b : Z) :=
  let A := #a + one in let B := #b + one in let M := A + B in
  let Height := @heightI (shorter e) A B in
  if (Z.log2 (a + b) <? 64)%Z
  then fun P => Height * (power (P * M / A) (a + 1) * power ((one - P) * M / B) (b + 1))
  else fun P => Height * @expI (shorter e) (A * lnI (P * M / A) + B * lnI ((one - P) * M / B)).

Definition frontI (a b : Z) :=
  let A := #a + one in let B := #b + one in let M := A + B in
  let Most := sqrtI (A * B / (two_pi * M)) in
  let precise := if multiply_out (Z.min a b) then front_by_product a b else front_by_stirling a b in
  fun P =>
    if below (two * (A * sqrtI (P * M / A) + B * sqrtI ((one - P) * M / B) - M)) cutoff
    then Most * negligible else precise P.

(** * The tail Ibeta a b p *)

Definition short_tail {e : settings} (a b : Z) : evaluator :=
  let polynomial := binomials a (Z.to_nat b) in
  let C := fst polynomial * (#a + one) in
  fun P =>
    let Q := one - P in let Sum := snd polynomial (P / Q) in
    (power P (a + 1) * power Q b * Sum, C / Sum).

Definition width X := I.abs (X - X).

(** Below the mean, the slope is known even where the value is negligible. Above it, the other tail
    is the small one. *)
Definition long_tail (depth : nat) (a b : Z) (front_at : interval -> interval) : evaluator :=
  let A := #a + one in let M := #a + #b + two in
  fun P =>
    let Q := one - P in let Front := front_at P in let D := A - M * P in
    if below zero D then
      let Ratio := deepen 12 depth (@ratioI (shorter e) a b P Q D)
                     (fun X => below (width X) (tolerance * X)) in
      (Front * Ratio, one / (Q * Ratio))
    else
      let Value := one - Front * deepen 12 depth (@ratioI (shorter e) b a Q P (zero - D))
                                   (fun X => below (Front * width X) tolerance) in
      (Value, Front / (Q * Value)).

Definition is_short (a b : Z) := ((a <? 4096) && (b <? 100 + 2 * accuracy))%Z.

(** The points that matter lie where about this depth is needed. *)
Definition tailI (a b : Z) : evaluator :=
  if is_short a b then @short_tail (shorter e) a b
  else long_tail (Z.to_nat (2 * accuracy / 5 + 4)) a b (frontI a b).

Definition windowI (a b : Z) : evaluator :=
  let near := tailI a b in let far := tailI b a in
  fun P => let U := near P in let V := far P in
    (fst U - fst V, (fst U * snd U - fst V * snd V) / (fst U - fst V)).

(** * The vote T, and g with its slope *)

Definition long_vote (K : Z) : evaluator :=
  let front_at := frontI K K in let away := long_tail 3 K K front_at in
  let depth := Z.to_nat (accuracy / 5 + 10) in let Half := #K in
  fun P =>
    let X := one - two * P in
    if below (Half * X * X) one then
      let Front := front_at P in
      let Sum := @centreI (shorter e) depth (two * Half + two) (X * X) one in
      let Value := one / two - X * Front * Sum in
      (Value, Front / ((one - P) * Value))
    else away P.

Definition gI (K : Z) : evaluator :=
  let vote := if is_short K K then @short_tail (shorter e) K K else long_vote K in
  fun P =>
    let V := vote P in let X := one - two * P in (X * fst V / P, snd V - one / X).

Definition kappaI (a b : Z) T Slack :=
  let M := #a + #b + two in let Offset := (#a + one - T * M) * (one - two * T) in
  sqrtI ((M * T * (one - T) + (Offset + I.abs Offset) / two + Slack) / two_pi)
  / frontI a b T * @expI (shorter e) (Slack / (T * (#b - Slack))).

Close Scope interval_scope.
Context {ok : sound e}.

Let Zn_S n : (Zn n + 1)%Z = Zn (S n). Proof. lia. Qed.

Lemma front_by_product_ok a b P p :
  encloses P p -> encloses (front_by_product (Zn a) (Zn b) P) (front a b p).
Proof.
  intros HP. unfold front_by_product. cbv zeta. rewrite !Zn_S.
  replace (front a b p) with (beta_const a b * p ^ S a * (1 - p) ^ S b)
    by (unfold front, density; cbn [pow]; ring).
  enclose. destruct (_ <? _)%Z; [|rewrite beta_const_sym]; apply beta_constI_ok.
Qed.

Lemma front_by_stirling_ok a b P p :
  encloses P p -> 0 < p < 1 -> encloses (front_by_stirling (Zn a) (Zn b) P) (front a b p).
Proof.
  intros HP Hp. pose proof (pos_INR a) as Ha. pose proof (pos_INR b) as Hb.
  assert (Hheight : encloses (@heightI (shorter e) (#(Zn a) + one) (#(Zn b) + one))%I (height a b)).
  { unfold heightI, height. cbv zeta.
    enclose; apply muI_ok; rewrite ?plus_INR, !S_INR; try lra; enclose. }
  rewrite front_stirling by exact Hp. unfold front_by_stirling. cbv zeta. destruct (_ <? _)%Z.
  - rewrite shape_as_power, !Zn_S by exact Hp. enclose.
  - unfold log_shape. enclose.
Qed.

Lemma frontI_ok a b P p :
  encloses P p -> 0 < p < 1 -> encloses (frontI (Zn a) (Zn b) P) (front a b p).
Proof.
  intros HP Hp. unfold frontI. cbv zeta. destruct below eqn:Hsmall.
  - rewrite front_stirling by exact Hp. unfold height. rewrite Rmult_assoc, <- exp_plus. enclose.
    eapply (encloses_negligible _ _ _ Hsmall); [enclose|].
    split; [left; apply exp_pos|apply exp_le].
    generalize (mu_subadditive a b) (log_shape_le a b p Hp). lra.
  - destruct multiply_out; [now apply front_by_product_ok|now apply front_by_stirling_ok].
Qed.

Definition tail_slope a b p := p * density a b p / Ibeta a b p.

Lemma short_tail_ok e' a b :
  computes (@short_tail e' (Zn a) (Zn b)) (Ibeta a b) (tail_slope a b).
Proof.
  intros P p HP Hp. unfold short_tail. cbv zeta. cbn [fst snd]. rewrite Nat2Z.id, Zn_S.
  destruct (@binomials_ok e' (@div e' P (@sub e' one P)) p ltac:(enclose) ltac:(lra) b a)
    as [Hfirst Hsum].
  pose proof (pos_INR a) as Ha. split; enclose_equal.
  - field. split; apply pow_nonzero; lra.
  - pose proof (Ibeta_pos a b p ltac:(lra)) as Hpos. unfold tail_slope, density. cbn [pow].
    field. repeat split; try apply pow_nonzero; lra.
Qed.

Lemma long_tail_ok depth a b :
  computes (long_tail depth (Zn a) (Zn b) (frontI (Zn a) (Zn b))) (Ibeta a b) (tail_slope a b).
Proof.
  intros P p HP Hhalf. assert (Hp : 0 < p < 1) by lra.
  pose proof (frontI_ok a b P p HP Hp) as HFront. pose proof (front_pos a b p Hp) as Hpos.
  pose proof (Ibeta_pos a b p Hp) as Htail. pose proof (density_pos a b p Hp) as Hdensity.
  unfold long_tail, tail_slope. cbv zeta. destruct (below zero _); cbn [fst snd].
  - set (Ratio := deepen _ _ _ _). assert (HRatio : encloses Ratio (Ibeta a b p / front a b p)).
    { apply deepen_ok. intros j. apply (ratioI_ok a b _ _ _ p); try exact Hp; enclose. }
    split; enclose_equal; unfold front; field; lra.
  - set (Ratio := deepen _ _ _ _).
    assert (HRatio : encloses Ratio (Ibeta b a (1 - p) / front b a (1 - p))).
    { apply deepen_ok. intros j.
      apply (ratioI_ok b a _ _ _ (1 - p)); try lra; enclose_equal; ring. }
    rewrite Ibeta_sym, front_mirror in HRatio.
    assert (HValue : encloses (one - frontI (Zn a) (Zn b) P * Ratio)%I (Ibeta a b p))
      by (enclose_equal; field; lra).
    split; enclose_equal; unfold front; field; lra.
Qed.

Theorem tailI_ok a b : computes (tailI (Zn a) (Zn b)) (Ibeta a b) (tail_slope a b).
Proof. unfold tailI. destruct is_short; [apply short_tail_ok|apply long_tail_ok]. Qed.

Theorem windowI_ok a b :
  computes (windowI (Zn a) (Zn b)) (window a b) (fun p => window_rate a b p / window a b p).
Proof.
  intros P p HP Hp.
  destruct (tailI_ok a b P p HP Hp) as [Hnear Hnear'], (tailI_ok b a P p HP Hp) as [Hfar Hfar'].
  unfold windowI, window. cbv zeta. cbn [fst snd]. split; [enclose|enclose_equal].
  f_equal. unfold tail_slope, window_rate. field. split; apply Rgt_not_eq, Ibeta_pos; lra.
Qed.

Lemma long_vote_ok K : computes (long_vote (Zn K)) (T K) (tail_slope K K).
Proof.
  intros P p HP Hp. unfold long_vote. cbv zeta. destruct below; [|now apply long_tail_ok].
  pose proof (frontI_ok K K P p HP ltac:(lra)) as HFront. cbn [fst snd].
  set (Value := (one / two - _)%I). assert (HValue : encloses Value (T K p)).
  { unfold Value. rewrite T_by_centre by exact Hp. enclose.
    apply centreI_ok; [exact Hp|enclose_equal; cbn [INR]; ring ..]. }
  pose proof (T_pos K p Hp) as Hpos. split; [exact HValue|enclose_equal].
  unfold front, tail_slope, T in *. field. lra.
Qed.

Theorem gI_ok K : computes (gI (Zn K)) (g K) (g_slope K).
Proof.
  unfold gI. set (vote := if is_short _ _ then _ else _).
  assert (Hvote : computes vote (T K) (tail_slope K K)).
  { unfold vote. destruct is_short; [apply short_tail_ok|apply long_vote_ok]. }
  clearbody vote. intros P p HP Hp. destruct (Hvote P p HP Hp) as [Hvalue Hslope].
  cbv zeta. cbn [fst snd]. unfold g, g_slope. split; enclose_equal; unfold tail_slope, T; lra.
Qed.

Theorem kappaI_ok a b T t Slack slack : encloses T t -> 0 < t < 1 -> encloses Slack slack ->
  encloses (kappaI (Zn a) (Zn b) T Slack) (kappa a b t slack).
Proof.
  intros HT Ht HSlack. pose proof (frontI_ok a b T t HT Ht) as HFront.
  assert (Hmax : forall x, Rmax 0 x = (x + Rabs x) / 2).
  { intros x. unfold Rmax, Rabs. destruct Rle_dec, Rcase_abs; lra. }
  unfold kappaI, kappa. cbv zeta. rewrite Hmax. enclose.
Qed.
End Enclose.
