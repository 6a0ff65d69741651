(* Lemma 11 is false as printed, however large N is: to condition on filled cells biases the vote
   of the whole domain. This is "Lemma 11 fails for every N" of docs/proofs/repair.md. *)
From Coq Require Import Reals List Bool Lra Lia.
From SmartRule Require Import Spec Rule.Imported Rule.Expectation Rule.Coins.
From SmartRule Require Import Rule.Partitions Rule.Histogram.
Import ListNotations.
Open Scope R_scope.

(** * A vote of one label *)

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

(** * Samples from any law *)

Section Samples.
  Variable mu : weighted labelled.
  Context {Hmu : is_law mu}.

  Definition is_atom (z : labelled) : Prop := In z (map snd mu).

  (* Only the samples that consist of atoms count. *)
  Lemma iid_le_on_atoms n : forall f g,
    (forall s, length s = n -> Forall is_atom s -> f s <= g s) ->
    expect (iid mu n) f <= expect (iid mu n) g.
  Proof.
    induction n as [|n IH]; intros f g Hle.
    - rewrite !iid_0. now apply Hle.
    - rewrite !iid_S. apply expect_le_on. intros w z Hin. split; [now apply Hmu in Hin|].
      apply IH. intros s Hsize Hatoms. apply Hle; [cbn; lia|].
      constructor; [exact (in_map snd _ _ Hin)|exact Hatoms].
  Qed.

  Lemma mean_ones n :
    expect (iid mu n) (fun s => INR (count_ones (map snd s))) = INR n * chance mu snd.
  Proof.
    induction n as [|n IH]; [rewrite iid_0; cbn [map count_ones filter length INR]; ring|].
    rewrite iid_S, (expect_ext mu _ (fun z => INR n * chance mu snd + one_if (snd z))).
    - rewrite expect_plus, (expect_const _), S_INR. unfold chance. ring.
    - intros [x y]. rewrite <- IH, <- (expect_const (iid mu n) (one_if _)), <- expect_plus.
      apply expect_ext. intros s. destruct y; [apply S_INR|symmetry; apply Rplus_0_r].
  Qed.

  (* Markov's inequality: the test passes only if more than eps N of the labels are 1. *)
  Lemma rarely_mixed eps N :
    chance (iid mu N) (fun s => mixed eps (map snd s)) * (eps * INR N) <= INR N * chance mu snd.
  Proof.
    rewrite <- mean_ones. unfold chance. rewrite <- expect_scale_r. apply (iid_le _).
    intros s Hsize. pose proof (pos_INR (count_ones (map snd s))) as Hones.
    unfold mixed. rewrite map_length, Hsize. repeat destruct Rlt_dec; cbn [one_if]; lra.
  Qed.
End Samples.

(** * The witness *)

Lemma witness_is_partition : is_partition witness_cells.
Proof.
  split.
  - intros x. apply existsb_exists. now destruct x as [|[|x]].
  - intros C D x [<-|[<-|[<-|[]]]] [<-|[<-|[<-|[]]]]; now destruct x as [|[|x]].
Qed.

Section Witness.
  Variable eps : R.
  Hypothesis Heps : 0 < eps < 1 / 2.
  Notation mu := (witness_law eps).
  Notation P := witness_cells.

  Instance witness_is_law : is_law mu.
  Proof. split; [intros w z [[= <- _]|[[= <- _]|[[= <- _]|[]]]]|cbn]; lra. Qed.

  Lemma witness_ones : chance mu snd = eps / 4.
  Proof. cbn. lra. Qed.

  (* Every atom has a positive mass, so every sample of atoms has a positive chance. *)
  Lemma possible s : Forall (is_atom mu) s ->
    forall event, event s = true -> 0 < chance (iid mu (length s)) event.
  Proof.
    induction 1 as [|z s Hz _ IH]; intros event Hevent; unfold chance; cbn [length].
    - rewrite iid_0, Hevent. apply Rlt_0_1.
    - set (after z := chance (iid mu (length s)) (fun s => event (z :: s))).
      assert (Hpositive : 0 < after z) by now apply IH.
      assert (Hrange : forall z, 0 <= after z) by (intros; apply (chance_range _)).
      rewrite iid_S. change (0 < expect mu after). clearbody after. cbn.
      generalize (Hrange (0%nat, false)), (Hrange (1%nat, true)), (Hrange (2%nat, true)).
      destruct Hz as [<-|[<-|[<-|[]]]]; cbn in Hpositive; nra.
  Qed.

  Lemma balanced_sample N : exists s, length s = (3 * N)%nat /\ Forall (is_atom mu) s /\
    forall C, In C P -> length (labels_in C s) = N.
  Proof.
    induction N as [|N (s & Hsize & Hatoms & Hcounts)]; [now exists []|].
    exists (map snd mu ++ s). split; [cbn; lia|split].
    - apply Forall_app. split; [now apply Forall_forall|exact Hatoms].
    - intros C HC. rewrite <- (Hcounts C HC). now destruct HC as [<-|[<-|[<-|[]]]].
  Qed.

  Lemma can_be_filled N : 0 < chance (iid mu (3 * N)) (filled P N).
  Proof.
    destruct (balanced_sample N) as (s & <- & Hatoms & Hcounts). apply possible; [exact Hatoms|].
    apply forallb_forall. intros C HC. now rewrite Hcounts, Nat.leb_refl.
  Qed.

  Lemma ones_by_cell s : Forall (is_atom mu) s -> count_ones (map snd s)
    = (length (labels_in (Nat.eqb 1) s) + length (labels_in (Nat.leb 2) s))%nat.
  Proof.
    unfold count_ones, labels_in.
    induction 1 as [|z s [<-|[<-|[<-|[]]]] _ IH]; cbn in *; lia.
  Qed.

  (* If 3N points fill the cells, then 2N of their labels are 1, and the whole domain votes 1. *)
  Lemma filled_votes_1 N s x : Nat.Odd N -> length s = (3 * N)%nat -> Forall (is_atom mu) s ->
    filled P N s = true -> histogram [whole] s x = true.
  Proof.
    intros [j Hj] Hsize Hatoms Hfilled.
    pose proof (filled_cell P witness_is_partition N s 1%nat Hfilled) as Hsecond.
    pose proof (filled_cell P witness_is_partition N s 2%nat Hfilled) as Hthird.
    change (cell_of P 1) with (Nat.eqb 1) in Hsecond.
    change (cell_of P 2) with (Nat.leb 2) in Hthird.
    change (majority (odd_part (labels_in whole s)) = true).
    rewrite labels_in_whole, odd_part_odd by (rewrite map_length; exists (3 * j + 1)%nat; lia).
    apply Nat.ltb_lt. rewrite ones_by_cell, map_length by exact Hatoms. lia.
  Qed.

  Definition error_if_filled (N : nat) (Q : list region) : R :=
    expect_given (iid mu (3 * N)) (filled P N) (fun tau => risk mu (histogram Q tau)).

  Lemma error_if_filled_ge c N Q :
    (forall s, length s = (3 * N)%nat -> Forall (is_atom mu) s -> filled P N s = true ->
      c <= risk mu (histogram Q s)) ->
    c <= error_if_filled N Q.
  Proof.
    intros Hrisk. pose proof (can_be_filled N) as Hpositive.
    apply (Rmult_le_reg_l _ _ _ Hpositive). unfold error_if_filled, expect_given, Rdiv.
    rewrite <- Rmult_assoc, Rinv_r_simpl_m by lra. unfold chance. rewrite <- expect_scale_r.
    apply (iid_le_on_atoms _). intros s Hsize Hatoms. now apply one_if_le, Hrisk.
  Qed.

  (* The test fails with a chance of at least 3/4, and the error is then 1 - eps/4 > 7/8. *)
  Lemma left_side_large N : Nat.Odd N ->
    21 / 32 < expect (iid mu N) (fun s => error_if_filled N (tested eps P s)).
  Proof.
    intros HN. set (passed (s : sample) := mixed eps (map snd s)).
    assert (Hrare : chance (iid mu N) passed <= 1 / 4).
    { pose proof (rarely_mixed mu eps N) as Hmarkov. rewrite witness_ones in Hmarkov.
      pose proof (lt_0_INR N (odd_positive N HN)) as Hsize.
      apply Rmult_le_reg_r with (eps * INR N); [nra|unfold passed; lra]. }
    apply Rlt_le_trans with (expect (iid mu N) (fun s => (1 - one_if (passed s)) * (1 - eps / 4))).
    - rewrite expect_scale_r, expect_minus, (expect_const _). unfold chance in Hrare. nra.
    - apply (expect_le _). intros s. apply error_if_filled_ge. intros tau Hsize Hatoms Hfilled.
      unfold tested, passed. destruct (mixed eps (map snd s)); cbn [one_if].
      + eapply Rle_trans; [|apply (chance_range mu)]. lra.
      + unfold risk, chance, witness_law.
        rewrite !expect_cons, !(filled_votes_1 N tau) by assumption. cbn. lra.
  Qed.

  Lemma right_side_small n : Nat.Odd n ->
    expect (iid mu n) (fun s => risk mu (histogram [whole] s)) < 3 / 8.
  Proof.
    intros Hn. rewrite (majority_vote_error mu n witness_is_law Hn), witness_ones.
    apply Rle_lt_trans with (L (eps / 4) 1).
    - apply L_odd_le; auto using odd_1, odd_positive. lra.
    - rewrite L_single. nra.
  Qed.
End Witness.

Theorem lemma_11_every_n : lemma_11_every_n_statement.
Proof.
  intros eps n N Heps Hn HN. cbv zeta.
  split; [now apply witness_is_law|]. split; [exact witness_is_partition|].
  split; [now apply can_be_filled|]. split; [now apply left_side_large|now apply right_side_small].
Qed.

(* Any size that Lemma 9 allows will do. The simplest is n = N = 1. *)
Theorem lemma_11_false : lemma_11_false_statement.
Proof.
  intros Hprinted. assert (Heps : 0 < 1 / 4 < 1 / 2) by lra.
  destruct (lemma_11_every_n _ _ _ Heps odd_1 odd_1) as (Hlaw & HP & Hfilled & Hleft & Hright).
  specialize (Hprinted _ _ _ _ _ _ Hlaw HP odd_1 odd_1 Heps (holds_from_1 _) Hfilled). lra.
Qed.
