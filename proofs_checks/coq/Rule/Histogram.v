(* The expected error of a histogram classifier whose cells are filled, and Lemma 10. *)
From Coq Require Import Reals List Bool Lra Lia.
From SmartRule Require Import Spec.
From SmartRule Require Import Rule.Imported Rule.Expectation Rule.Coins Rule.Partitions Rule.Labels.
Import ListNotations.
Open Scope R_scope.

Lemma odd_1 : Nat.Odd 1.
Proof. now exists 0%nat. Qed.

Lemma odd_positive n : Nat.Odd n -> (1 <= n)%nat.
Proof. intros [k ->]. lia. Qed.

Lemma voters_le_size C s : (length (voters C s) <= length s)%nat.
Proof.
  unfold voters. rewrite odd_part_length.
  eapply Nat.le_trans; [apply odd_floor_le|apply count_le_size].
Qed.

Lemma filled_voters P a s x m : is_partition P -> filled P a s = true ->
  Nat.Odd m -> (m <= a)%nat ->
  Nat.Odd (length (voters (cell_of P x) s)) /\ (m <= length (voters (cell_of P x) s))%nat.
Proof.
  intros HP Hfilled Hodd Hm. unfold voters. rewrite odd_part_length.
  apply odd_floor_spec; [easy|]. pose proof (filled_cell P HP a s x Hfilled). lia.
Qed.

Section Histogram.
  Variable mu : weighted labelled.
  Context {Hmu : is_law mu}.

  (* The expected error if the cell of each x takes a fair vote among [m x] labels. *)
  Definition vote_error (P : list region) (m : nat -> nat) : R :=
    expect mu (fun z => L (eta mu (cell_of P (fst z))) (m (fst z))).

  (* The chance that b points put a in every cell, and the histogram's error on that event. *)
  Definition fill_chance (P : list region) (a b : nat) : R := chance (iid mu b) (filled P a).
  Definition filled_risk (P : list region) (a b : nat) : R :=
    expect (iid mu b) (fun B => one_if (filled P a B) * risk mu (histogram P B)).

  Lemma fill_chance_range P a b : 0 <= fill_chance P a b <= 1.
  Proof. apply (chance_range _). Qed.

  Section OnePartition.
    Variables (P : list region) (a b : nat).
    Hypothesis HP : is_partition P.

    Lemma histogram_risk B : risk mu (histogram P B)
      = expect mu (fun z => miss (eta mu (cell_of P (fst z))) (histogram P B (fst z))).
    Proof.
      unfold risk, chance.
      rewrite (label_given_cell mu P HP (fun x y => one_if (xorb (histogram P B x) y))).
      - apply expect_ext. intros z. rewrite expect_coin. destruct histogram; cbn; ring.
      - intros x x' y Hx. unfold histogram. now rewrite (cell_of_same P HP x x').
    Qed.

    (* The count test does not look inside the cells that vote, so it leaves each vote fair. *)
    Lemma filled_risk_eq : (1 <= a)%nat -> filled_risk P a b = expect (iid mu b) (fun B =>
      one_if (filled P a B) * vote_error P (fun x => length (voters (cell_of P x) B))).
    Proof.
      intros Ha. unfold filled_risk, vote_error.
      erewrite expect_ext by (intros B; rewrite histogram_risk, <- expect_scale_l; reflexivity).
      symmetry. erewrite expect_ext by (intros B; rewrite <- expect_scale_l; reflexivity).
      rewrite !(expect_swap (iid mu b)). apply expect_ext. intros [x y]. cbn [fst].
      unfold histogram. set (C := cell_of P x).
      rewrite (voters_are_coins mu C b _ (fun ys => miss (eta mu C) (majority ys))).
      - apply expect_ext. intros B. apply one_if_eq. intros Hfilled.
        symmetry. now apply coins_majority, (filled_voters P a B x 1 HP Hfilled odd_1).
      - intros s s' Halike. f_equal. apply (filled_blind P a C); [easy|now apply cell_of_spec|easy].
    Qed.

    (* Each vote has at least a labels, or a - 1 if a is even ... *)
    Lemma filled_risk_le m : (forall x, Nat.Odd (m x) /\ (m x <= a)%nat) ->
      filled_risk P a b <= fill_chance P a b * vote_error P m.
    Proof.
      intros Hm. rewrite filled_risk_eq by (destruct (Hm 0%nat) as [[k Hk] Hle]; lia).
      unfold fill_chance, chance. rewrite <- expect_scale_r.
      apply (expect_le _). intros B. apply one_if_le. intros Hfilled.
      apply (expect_le _). intros [x y]. destruct (Hm x) as [Hodd Hle].
      destruct (filled_voters P a B x (m x) HP Hfilled Hodd Hle) as [Hvote Hmore].
      now apply L_odd_le; [apply eta_range|..].
    Qed.

    (* ... and at most b. *)
    Lemma filled_risk_ge : (1 <= a)%nat -> Nat.Odd b ->
      fill_chance P a b * vote_error P (fun _ => b) <= filled_risk P a b.
    Proof.
      intros Ha Hb. rewrite filled_risk_eq by easy.
      unfold fill_chance, chance. rewrite <- expect_scale_r.
      apply (iid_le _). intros B Hsize. apply one_if_le. intros Hfilled.
      apply (expect_le _). intros [x y]. apply L_odd_le.
      - now apply eta_range.
      - now apply (filled_voters P a B x 1 HP Hfilled odd_1).
      - exact Hb.
      - rewrite <- Hsize. apply voters_le_size.
    Qed.

    Lemma vote_error_le_Lhat n : Nat.Odd n -> vote_error P (fun _ => n) <= Lhat (chance mu snd) n.
    Proof.
      intros Hn. pose proof (splitting_cost mu P HP whole n Hn (fun _ _ _ => eq_refl)) as Hcost.
      now rewrite over_whole, (mass_whole mu), (eta_whole mu), Rmult_1_l in Hcost.
    Qed.
  End OnePartition.

  Lemma vote_error_whole n : vote_error [whole] (fun _ => n) = L (chance mu snd) n.
  Proof. rewrite <- (eta_whole mu). apply (expect_const mu (L (eta mu whole) n)). Qed.

  Lemma whole_vote_error n : Nat.Odd n ->
    expect (iid mu n) (fun s => risk mu (histogram [whole] s)) = L (chance mu snd) n.
  Proof.
    intros Hn. transitivity (filled_risk [whole] n n).
    - apply iid_ext. intros s Hsize. rewrite filled_whole by lia. symmetry. apply Rmult_1_l.
    - rewrite filled_risk_eq by auto using whole_partition, odd_positive.
      rewrite <- (expect_const (iid mu n)), <- vote_error_whole. apply iid_ext. intros s Hsize.
      rewrite filled_whole by lia. change (cell_of [whole] _) with whole. unfold voters.
      rewrite labels_in_whole, odd_part_odd; rewrite map_length; rewrite Hsize.
      + apply Rmult_1_l.
      + exact Hn.
  Qed.
End Histogram.

Theorem majority_vote_error : majority_vote_error_statement.
Proof. intros mu n Hmu. now apply whole_vote_error. Qed.

Theorem lemma_10 : lemma_10_statement.
Proof.
  intros mu P n size Hmu HP Hn Hpossible. unfold expect_given.
  fold (filled_risk mu P n size) (fill_chance mu P n size) in *.
  apply Rmult_le_reg_l with (fill_chance mu P n size); [easy|].
  apply Rle_trans with (filled_risk mu P n size); [right; field; lra|].
  eapply Rle_trans; [now apply (filled_risk_le mu P n size HP (fun _ => n))|].
  apply Rmult_le_compat_l; [lra|now apply vote_error_le_Lhat].
Qed.
