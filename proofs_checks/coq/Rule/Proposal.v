(* The heart of Section 7: on average over its testing block, a step's proposal is no worse than a
   fair vote of b_(k-1) labels in each old arc. Parts 3 to 5 of docs/proofs/repair.md. *)
From Coq Require Import Reals List Bool Lra Lia.
From SmartRule Require Import Spec Rule.Imported Rule.Expectation Rule.Coins.
From SmartRule Require Import Rule.Partitions Rule.Arcs Rule.Labels Rule.Histogram.
Import ListNotations.
Open Scope R_scope.

Section Proposal.
  Variable mu : weighted labelled.
  Context {Hmu : is_law mu}.
  Variables (k : stage) (P Q : list nat).

  (* The expected error of fair votes among b labels in each arc. *)
  Definition fair_error (cuts : list nat) (b : nat) : R := vote_error mu (arcs cuts) (fun _ => b).

  Definition arc_passes (A : sample) (x : nat) : bool := mixed (eps_k k) (voters (arc Q x) A).
  Definition test_size (A : sample) (x : nat) : nat := length (voters (arc Q x) A).
  Definition with_cuts (chosen : nat -> bool) : list nat := Q ++ filter chosen P.
  Definition proposal (A : sample) : list nat := with_cuts (arc_passes A).

  (* The chance that the step commits, given its testing block A and that it proposes R. *)
  Definition commit_chance (R : list nat) (A : sample) :=
    one_if (filled (arcs Q) (N_k k) A) * fill_chance mu (arcs R) (a_k k) (b_k k).

  Lemma commit_chance_range R A : 0 <= commit_chance R A <= 1.
  Proof.
    pose proof (fill_chance_range mu (arcs R) (a_k k) (b_k k)) as Hrange.
    unfold commit_chance. destruct (filled _ _ A); cbn [one_if]; lra.
  Qed.

  (* The bound on the new error within the arc of x. *)
  Definition arc_bound (A : sample) (x : nat) : R :=
    outcome_bound (arc_passes A x) (eta mu (arc Q x)) (test_size A x).

  Hypothesis HN : Nat.Odd (N_k k).

  Lemma test_size_spec A x : filled (arcs Q) (N_k k) A = true ->
    Nat.Odd (test_size A x) /\ (N_k k <= test_size A x)%nat.
  Proof.
    intros Hfilled. unfold test_size. rewrite <- cell_of_arcs.
    now apply (filled_voters _ (N_k k)); [apply arcs_partition|..].
  Qed.

  (** * The new votes *)

  (* An arc that passes is a union of new arcs, and one that does not stays whole. *)
  Lemma proposal_votes A : filled (arcs Q) (N_k k) A = true ->
    vote_error mu (arcs (proposal A)) (test_size A) <= expect mu (fun z => arc_bound A (fst z)).
  Proof.
    intros Hfilled. assert (Hincl : incl Q (proposal A)) by apply incl_appl, incl_refl.
    apply (cellwise_le mu _ (arcs_partition Q)). intros x. rewrite cell_of_arcs.
    rewrite (over_ext mu _ (fun z => arc_bound A (fst z)) (fun _ => arc_bound A x))
      by (intros z Hz; unfold arc_bound, arc_passes, test_size; now rewrite (arc_same Q x _ Hz)).
    rewrite (over_ext mu _ _
      (fun z => L (eta mu (cell_of (arcs (proposal A)) (fst z))) (test_size A x)))
      by (intros z Hz; unfold test_size; now rewrite (arc_same Q x _ Hz)).
    unfold arc_bound. destruct (arc_passes A x) eqn:Hpass; cbn [outcome_bound].
    - rewrite over_const. apply (splitting_cost mu _ (arcs_partition _)).
      + now apply test_size_spec.
      + intros y y'. rewrite cell_of_arcs. intros Hy%(arc_refines Q); [|exact Hincl].
        apply (cell_undivided _ (arcs_partition Q) (arc Q y)); auto using arc_listed, arc_refl.
    - assert (Hkept : arc (proposal A) x = arc Q x).
      { apply arc_kept; [exact Hincl|].
        intros c [Hold|[_ Hnew]%filter_In]%in_app_or; [now left|right].
        destruct (arc Q x c) eqn:Hc; [|reflexivity].
        unfold arc_passes in *. rewrite (arc_same Q x c Hc) in Hnew. congruence. }
      apply Req_le, over_ext. intros z Hz. rewrite <- Hkept in *.
      now rewrite cell_of_arcs, (arc_same _ x _ Hz).
  Qed.

  (** * The balance in one arc *)

  Variable b : nat.
  Hypothesis Hlemma9 : HoldsFrom Lemma9 b (eps_k k) (Z.of_nat (N_k k)).

  (* The proposal R^s that the step would make if the arc of x passed. *)
  Definition if_passed (x : nat) (A : sample) : list nat :=
    with_cuts (fun c => arc Q x c || arc_passes A c).

  Lemma if_passed_blind x : blind_in (arc Q x) (fun A => commit_chance (if_passed x A) A).
  Proof.
    intros A A' Halike. unfold commit_chance.
    rewrite (filled_blind _ _ _ (arcs_partition Q) (arc_listed Q x) A A' Halike).
    replace (if_passed x A') with (if_passed x A); [reflexivity|].
    unfold if_passed, with_cuts. f_equal. apply filter_ext. intros c.
    destruct (arc Q x c) eqn:Hc; [reflexivity|]. unfold arc_passes, voters.
    rewrite (labels_blind (arc Q x) (arc Q c)) with (2 := Halike); [reflexivity|].
    intros y Hy. destruct (arc Q c y) eqn:Hcy; [|reflexivity].
    now rewrite <- (arc_same Q x y Hy), (arc_same Q c y Hcy), arc_refl in Hc.
  Qed.

  (* If the arc passes, the proposal is R^s. If not, the arc gains, and R^s is harder to fill. *)
  Lemma as_if_passed x A : let change := arc_bound A x - L (eta mu (arc Q x)) b in
    commit_chance (proposal A) A * change <= commit_chance (if_passed x A) A * change.
  Proof.
    unfold commit_chance, arc_bound. cbv zeta. rewrite !Rmult_assoc.
    apply one_if_le. intros Hfilled. destruct (arc_passes A x) eqn:Hpass; cbn [outcome_bound].
    - replace (if_passed x A) with (proposal A); [apply Rle_refl|].
      unfold proposal, if_passed, with_cuts. f_equal. apply filter_ext. intros c.
      destruct (arc Q x c) eqn:Hc; [|reflexivity].
      unfold arc_passes. now rewrite (arc_same Q x c Hc).
    - destruct (test_size_spec A x Hfilled) as [Hodd Hlarge].
      pose proof (unsplit_gains _ _ _ _ _ Hlemma9 Hodd Hlarge (eta_range mu (arc Q x))) as Hgain.
      enough (fill_chance mu (arcs (if_passed x A)) (a_k k) (b_k k)
        <= fill_chance mu (arcs (proposal A)) (a_k k) (b_k k)) by nra.
      apply (chance_le _). intros B. apply filled_coarser, incl_app_app; [apply incl_refl|].
      intros c [Hc Hchosen]%filter_In. apply filter_In. now rewrite Hchosen, orb_true_r.
  Qed.

  (* The chance of committing R^s does not depend on the arc's own test, so Lemma 9 applies. *)
  Lemma arc_balance x : expect (iid mu (a_k k)) (fun A =>
    commit_chance (proposal A) A * (arc_bound A x - L (eta mu (arc Q x)) b)) <= 0.
  Proof.
    eapply Rle_trans; [apply (expect_le _); intros A; apply as_if_passed|].
    set (p := eta mu (arc Q x)).
    set (F ys := outcome_bound (mixed (eps_k k) ys) p (length ys) - L p b).
    eapply Rle_trans; [right; apply (voters_are_coins mu _ _ _ F (if_passed_blind x))|].
    apply (expect_at_most _). intros A. fold (test_size A x). unfold commit_chance.
    destruct (filled (arcs Q) (N_k k) A) eqn:Hfilled; cbn [one_if]; [|lra].
    destruct (test_size_spec A x Hfilled) as [Hodd Hlarge].
    pose proof (fill_chance_range mu (arcs (if_passed x A)) (a_k k) (b_k k)) as Hrange.
    enough (expect (iid (coin (eta mu (arc Q x))) (test_size A x)) F <= 0) by nra.
    unfold F. rewrite expect_minus, (expect_const _). apply Rle_minus.
    eapply Rle_trans; [right|apply (coins_outcome _ _ _ _ _ Hlemma9 Hodd Hlarge (eta_range mu _))].
    apply iid_ext. now intros ys ->.
  Qed.

  (** * All the arcs together *)

  Theorem proposal_balance :
    expect (iid mu (a_k k)) (fun A =>
      one_if (filled (arcs Q) (N_k k) A) * filled_risk mu (arcs (proposal A)) (a_k k) (b_k k))
    <= expect (iid mu (a_k k)) (fun A => commit_chance (proposal A) A) * fair_error Q b.
  Proof.
    apply Rminus_le. rewrite <- expect_scale_r, <- expect_minus.
    apply Rle_trans with (expect (iid mu (a_k k)) (fun A => expect mu (fun z =>
      commit_chance (proposal A) A * (arc_bound A (fst z) - L (eta mu (arc Q (fst z))) b)))).
    - apply (iid_le _). intros A Hsize. rewrite expect_scale_l, expect_minus.
      replace (expect mu (fun z => L _ b)) with (fair_error Q b)
        by (apply expect_ext; intros z; now rewrite cell_of_arcs).
      unfold commit_chance. destruct (filled _ _ A) eqn:Hfilled; cbn [one_if]; [|lra].
      assert (Hvotes : forall x, Nat.Odd (test_size A x) /\ (test_size A x <= a_k k)%nat).
      { intros x. split; [now apply test_size_spec|rewrite <- Hsize; apply voters_le_size]. }
      pose proof (filled_risk_le mu _ _ (b_k k) (arcs_partition (proposal A)) _ Hvotes) as Hrisk.
      pose proof (proposal_votes A Hfilled) as Hbound.
      pose proof (fill_chance_range mu (arcs (proposal A)) (a_k k) (b_k k)) as Hrange. nra.
    - rewrite expect_swap. apply (expect_at_most _). intros z. apply arc_balance.
  Qed.
End Proposal.
