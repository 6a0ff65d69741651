(* Admissible schedules exist, of every length, and the rule's error does fall on some. *)
From Coq Require Import Reals List Lra Lia.
From SmartRule Require Import Spec Rule.Imported Rule.Histogram Rule.Lemma11.
Import ListNotations.
Open Scope R_scope.

(* Lemma 9 gives the next N_k. *)
Lemma extend_after eps schedule : 0 < Q2R eps ->
  forall last, Nat.Odd last -> admissible_after last schedule ->
  exists N, forall a b, Nat.Odd b -> (N <= b)%nat ->
  admissible_after last (schedule ++ [{| eps_k := eps; N_k := N; a_k := a; b_k := b |}]).
Proof.
  intros Heps. induction schedule as [|k later IH]; intros last Hlast Hadmissible.
  - destruct (threshold_exists last (Q2R eps) Hlast Heps) as [N0 HN0].
    exists (2 * Z.to_nat N0 + 1)%nat. intros a b Hb Hlarge.
    cbn [app admissible_after N_k b_k eps_k]. repeat split; [now eexists|easy|easy|].
    intros N HN Hfrom. apply HN0; [easy|lia].
  - destruct Hadmissible as (HN & Hb & Hsizes & Hlemma9 & Hlater).
    destruct (IH (b_k k) Hb Hlater) as [N Hnext].
    exists N. intros a b Hodd Hlarge. repeat split; try assumption. now apply Hnext.
Qed.

Theorem schedules_extend : schedules_extend_statement.
Proof. intros schedule eps Hadmissible Heps. now apply extend_after; [|apply odd_1|]. Qed.

Theorem rule_example : rule_example_statement.
Proof.
  split; [|split; [|split]].
  - repeat split; [apply odd_1|now exists 1%nat|cbn; lia|apply holds_from_1].
  - split; [intros w z [[= <- _]|[[= <- _]|[]]]|cbn]; lra.
  - enumerate. lra.
  - enumerate. lra.
Qed.
