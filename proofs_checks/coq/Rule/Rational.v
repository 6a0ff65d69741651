(* Coq cannot compute with real numbers. For a rational eps the test can be run, and so can the
   rule: in Examples.v, and in the test that compares it with CircleRuleClassifier. *)
From Coq Require Import QArith Qreals Reals Bool Lra.
From SmartRule Require Import Spec.
Open Scope R_scope.

Definition passes (eps : Q) (ys : list bool) : bool :=
  let X := inject_Z (Z.of_nat (count_ones ys)) in let m := inject_Z (Z.of_nat (length ys)) in
  negb (Qle_bool X (eps * m)) && negb (Qle_bool ((1 - eps) * m) X).

Lemma passes_mixed eps ys : passes eps ys = mixed (Q2R eps) ys.
Proof.
  assert (Hless : forall x y,
    negb (Qle_bool y x) = if Rlt_dec (Q2R x) (Q2R y) then true else false).
  { intros x y. destruct (Qle_bool y x) eqn:Hle, (Rlt_dec (Q2R x) (Q2R y)) as [Hlt|Hge]; try easy.
    - apply Qle_bool_iff, Qle_Rle in Hle. lra.
    - apply Rnot_lt_le, Rle_Qle, Qle_bool_iff in Hge. congruence. }
  assert (Hnat : forall n, Q2R (inject_Z (Z.of_nat n)) = INR n).
  { intros n. rewrite INR_IZR_INZ. unfold Q2R. cbn. field. }
  unfold passes, mixed. rewrite !Hless, !Q2R_mult, Q2R_minus, !Hnat, RMicromega.Q2R_1.
  now destruct Rlt_dec.
Qed.
