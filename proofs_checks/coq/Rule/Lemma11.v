(* Lemma 11 is false as printed, and true if the counts are tested on the partition that votes. *)
From Coq Require Import Reals List Bool Lra Lia.
From SmartRule Require Import Spec Rule.Imported Rule.Expectation Rule.Coins.
From SmartRule Require Import Rule.Partitions Rule.Labels Rule.Histogram.
Import ListNotations.
Open Scope R_scope.

(** * The corrected lemma *)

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

(** * The printed lemma *)

Lemma L_single p : L p 1 = 2 * p * (1 - p).
Proof. unfold L. cbn [Nat.div Nat.divmod fst sum_f_R0]. rewrite choose_first. cbn. ring. Qed.

(* N(1,t) = 1: L(.,1) is concave and above every L(.,N), hence above their envelopes. *)
Lemma holds_from_1 t : HoldsFrom Lemma9 1 t 1.
Proof.
  intros N HN _ p Hp. cbn [range] in Hp.
  assert (Habove : forall x, 0 <= x <= 1 -> L x N <= L x 1).
  { intros x Hx. apply L_odd_le; auto using odd_1, odd_positive. }
  assert (Henvelope : Lhat p N <= L p 1).
  { apply (Lhat_is_least N (fun x => L x 1)); [easy| |easy]. split; [|exact Habove].
    intros x y s _ _ Hs. rewrite !L_single.
    assert (Hgap : 0 <= s * (1 - s) * (x - y)²) by (apply Rmult_le_pos; [nra|apply Rle_0_sqr]).
    unfold Rsqr in Hgap. lra. }
  pose proof (coin_law p Hp) as Hcoin.
  pose proof (chance_range (iid (coin p) N) (mixed t)) as Hpass.
  rewrite coins_mixed in Hpass. specialize (Habove p Hp). nra.
Qed.

(* The witness: three atoms, each a cell. One label is never mixed, so the whole domain votes.
   But three points that fill the cells always vote 1, which errs with chance 2/3 > L(1/3,1). *)
Definition witness_law : weighted labelled :=
  [(2 / 3, (0%nat, false)); (1 / 6, (1%nat, true)); (1 / 6, (2%nat, true))].
Definition witness_cells : list region := [Nat.eqb 0; Nat.eqb 1; Nat.leb 2].

Lemma witness_is_law : is_law witness_law.
Proof. split; [intros w z [[= <- _]|[[= <- _]|[[= <- _]|[]]]]|cbn]; lra. Qed.

Lemma witness_is_partition : is_partition witness_cells.
Proof.
  split.
  - intros x. apply existsb_exists. now destruct x as [|[|x]].
  - intros C D x [<-|[<-|[<-|[]]]] [<-|[<-|[<-|[]]]]; now destruct x as [|[|x]].
Qed.

Lemma one_label_unmixed P s : length s = 1%nat -> tested (1 / 4) P s = [whole].
Proof.
  destruct s as [|[x y] [|]]; try easy. intros _. unfold tested, mixed.
  destruct y; cbn; repeat destruct Rlt_dec; (reflexivity || lra).
Qed.

(* Write out a sum over all samples, and leave its arithmetic to [lra]. *)
Ltac enumerate := cbv -[Rplus Rmult Rminus Rdiv Rinv IZR].

Theorem lemma_11_false : lemma_11_false_statement.
Proof.
  intros Hprinted. pose proof witness_is_law as Hlaw.
  set (tau := iid witness_law 3). set (event := filled witness_cells 1).
  assert (Hchance : chance tau event = 1 / 9) by (enumerate; lra).
  assert (Hnew : expect_given tau event (fun s => risk witness_law (histogram [whole] s)) = 2 / 3).
  { unfold expect_given. rewrite Hchance. enumerate. lra. }
  assert (Hold : expect (iid witness_law 1) (fun s => risk witness_law (histogram [whole] s))
    = 4 / 9) by (enumerate; lra).
  specialize (Hprinted witness_law witness_cells 1%nat (1 / 4) 1%nat 3%nat
    Hlaw witness_is_partition odd_1 odd_1 ltac:(lra) (holds_from_1 _)).
  fold tau event in Hprinted. rewrite Hchance, Hold in Hprinted.
  rewrite (iid_ext witness_law 1 _ (fun _ => 2 / 3)), (expect_const _) in Hprinted; [lra|].
  intros s Hsize. now rewrite one_label_unmixed.
Qed.
