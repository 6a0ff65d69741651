(* Admissible schedules exist, of every length. On one, the error falls and a cell is split. *)
From Coq Require Import QArith Reals List Lra Lia FunctionalExtensionality.
From SmartRule Require Import Spec Rule.Imported Rule.Histogram Rule.Biased Rule.Rational.
Import ListNotations.
Open Scope R_scope.

(* Lemma 9 gives the next N_k. *)
Lemma extend_after eps schedule : 0 < eps ->
  forall last, Nat.Odd last -> admissible_after last schedule ->
  exists N, forall a b, Nat.Odd b -> (N <= b)%nat ->
  admissible_after last (schedule ++ [{| eps_k := eps; N_k := N; a_k := a; b_k := b |}]).
Proof.
  intros Heps. induction schedule as [|k later IH]; intros last Hlast Hadmissible.
  - destruct (threshold_exists last eps Hlast Heps) as [N0 HN0].
    exists (2 * Z.to_nat N0 + 1)%nat. intros a b Hb Hlarge.
    cbn [app admissible_after N_k b_k eps_k]. repeat split; [now eexists|easy|easy|].
    intros N HN Hfrom. apply HN0; [easy|lia].
  - destruct Hadmissible as (HN & Hb & Hsizes & Hlemma9 & Hlater).
    destruct (IH (b_k k) Hb Hlater) as [N Hnext].
    exists N. intros a b Hodd Hlarge. repeat split; try assumption. now apply Hnext.
Qed.

Theorem schedules_extend : schedules_extend_statement.
Proof. intros schedule eps Hadmissible Heps. now apply extend_after; [|apply odd_1|]. Qed.

(* The closed form gives N(5,2/5) <= 81. *)
Lemma holds_from_81 : HoldsFrom Lemma9 5 (2 / 5) 81.
Proof.
  intros N HN Hlarge%IZR_le. rewrite <- INR_IZR_INZ in Hlarge.
  apply (proj2 (threshold_bound Lemma9 (2 / 5) ltac:(lra)) 2%nat N); [lia|exact HN|].
  change (2 * 2 + 1)%nat with 5%nat. rewrite Rmin_left by (cbn; lra).
  replace (L (2 / 5) 5) with (7242 / 15625) by (unfold L, Binomial.C; cbn; field).
  apply Rmax_lub; [cbn [INR]; lra|].
  apply Rle_trans with 20; [|lra]. replace (1 / _) with (390625 * 50 / 984064) by field. lra.
Qed.

Lemma example_admissible : admissible example_schedule.
Proof.
  cbn [admissible admissible_after example_schedule N_k b_k eps_k].
  repeat split; try (now apply Nat.odd_spec); try (now apply Nat.leb_le).
  - apply holds_from_1.
  - exact holds_from_81.
Qed.

Lemma example_test : mixed (2 / 5) = passes (2 # 5).
Proof. apply functional_extensionality. intros ys. now rewrite passes_mixed. Qed.

(* Bring out the two steps' tests, and put them in the form that computes. *)
Ltac runnable :=
  unfold repaired_rule, example_schedule; cbn [rule_loop];
  cbv beta delta [rule_step]; cbv beta iota delta [eps_k N_k a_k b_k]; rewrite example_test.

(* Write out a sum over all samples, and leave its arithmetic to [lra]. *)
Ltac enumerate := cbv -[Rplus Rmult Rminus Rdiv Rinv IZR].

Theorem rule_example : rule_example_statement.
Proof.
  split; [exact example_admissible|split; [|split]].
  - split; [intros w z [[= <- _]|[[= <- _]|[]]]|cbn]; lra.
  - unfold rule_error. runnable. enumerate. lra.
  - unfold rule_error. runnable. enumerate. lra.
Qed.

Theorem rule_splits : rule_splits_statement.
Proof. unfold rule_splits_statement. runnable. split; vm_compute; reflexivity. Qed.
