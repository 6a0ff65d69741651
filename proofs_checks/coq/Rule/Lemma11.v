(* Lemma 11 is true if the counts are tested on the partition that votes. *)
From Coq Require Import Reals List Bool Lra Lia.
From SmartRule Require Import Spec Rule.Imported Rule.Expectation Rule.Coins.
From SmartRule Require Import Rule.Partitions Rule.Labels Rule.Histogram.
Import ListNotations.
Open Scope R_scope.

Section Corrected.
  Variables (mu : weighted labelled) (P : list region) (n N size : nat) (eps : R).
  Context {Hmu : is_law mu}.
  Hypotheses (HP : is_partition P) (Hodd : Nat.Odd N).
  Hypothesis HN : HoldsFrom Lemma9 n eps (Z.of_nat N).
  Let p := chance mu snd.

  Lemma filled_coarsest tau : filled P N tau = true -> filled [whole] N tau = true.
  Proof.
    intros Hfilled. apply filled_whole.
    eapply Nat.le_trans; [apply (filled_cell P HP N tau 0%nat Hfilled)|apply count_le_size].
  Qed.

  (* The loss from a split is weighted by the chance of filling P. The gain from a vote of the
     whole domain is weighted by a larger chance, so it may be counted with the same one. *)
  Lemma change_given_test s : let Q := tested eps P s in
    filled_risk mu Q N size + (1 - fill_chance mu Q N size) * L p n
    <= L p n + fill_chance mu P N size * (outcome_bound (mixed eps (map snd s)) p N - L p n).
  Proof.
    assert (Hvotes : nat -> Nat.Odd N /\ (N <= N)%nat) by easy.
    unfold tested. destruct (mixed eps (map snd s)); cbn [outcome_bound]; cbv zeta.
    - pose proof (filled_risk_le mu P N size HP (fun _ => N) Hvotes) as Hrisk.
      pose proof (vote_error_le_Lhat mu P HP N Hodd) as Hsplit. fold p in Hsplit.
      pose proof (fill_chance_range mu P N size) as Hrange. nra.
    - pose proof (filled_risk_le mu [whole] N size whole_partition (fun _ => N) Hvotes) as Hrisk.
      rewrite (vote_error_whole mu) in Hrisk. fold p in Hrisk.
      pose proof (unsplit_gains n N N eps p HN Hodd (le_n N) (chance_range mu snd)) as Hgain.
      assert (Heasier : fill_chance mu P N size <= fill_chance mu [whole] N size).
      { apply (chance_le _), filled_coarsest. }
      nra.
  Qed.

  Lemma mean_outcome :
    expect (iid mu N) (fun s => outcome_bound (mixed eps (map snd s)) p N) <= L p n.
  Proof.
    set (F ys := outcome_bound (mixed eps ys) p N).
    rewrite (expect_ext _ _ (fun s => 1 * F (labels_in whole s)))
      by (intros s; now rewrite labels_in_whole, Rmult_1_l).
    rewrite (labels_are_coins mu whole N (fun _ => 1)), (eta_whole mu) by easy.
    rewrite <- (expect_const (iid mu N) (L p n)). apply (iid_le _). intros s Hsize.
    rewrite labels_in_whole, map_length, Rmult_1_l. rewrite Hsize.
    apply (coins_outcome n N); [easy..|apply (chance_range mu)].
  Qed.
End Corrected.

Theorem lemma_11_corrected : lemma_11_corrected_statement.
Proof.
  intros mu partitions n eps N size Hmu Hlaw Hpartitions Hn Hodd HN. cbv zeta.
  (* Fix the partition, and average over sigma first. *)
  rewrite <- (expect_const partitions (L _ n)). apply expect_le_on. intros w P Hin.
  split; [now apply Hlaw in Hin|]. pose proof (Hpartitions w P Hin) as HP.
  set (p := chance mu snd). set (g := fill_chance mu P N size). rewrite expect_swap.
  apply Rle_trans with
    (expect (iid mu N) (fun s => L p n + g * (outcome_bound (mixed eps (map snd s)) p N - L p n))).
  - apply (expect_le _). intros s.
    eapply Rle_trans; [right|now apply (change_given_test mu P n N size eps)].
    rewrite expect_swap. unfold filled_risk, fill_chance. rewrite <- (expect_if _).
    apply expect_ext. intros tau. destruct (filled _ N tau).
    + apply (expect_const _).
    + now apply whole_vote_error.
  - rewrite expect_plus, expect_scale_l, expect_minus, !(expect_const _).
    pose proof (mean_outcome mu n N eps Hodd HN) as Hmean. fold p in Hmean.
    pose proof (fill_chance_range mu P N size) as Hrange. fold g in Hrange. nra.
Qed.
