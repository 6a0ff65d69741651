(* Section 7, corrected: the repaired rule's expected error never rises.

   The memory after some steps is random. Its invariant, [no_better_than b], says that given the
   candidates and the cuts, the hypothesis is on average no better than fair votes of b labels.
   A step keeps the invariant, with its own b_k. Under the invariant it does not raise the error,
   because its proposal is no worse than those votes (Proposal.v). *)
From Coq Require Import Reals List Bool Lra Lia.
From SmartRule Require Import Spec Rule.Imported Rule.Expectation Rule.Coins.
From SmartRule Require Import Rule.Partitions Rule.Arcs Rule.Labels Rule.Histogram Rule.Proposal.
Import ListNotations.
Open Scope R_scope.

Lemma firstn_block {A} (s t : list A) n : length s = n -> firstn n (s ++ t) = s.
Proof. intros <-. now rewrite firstn_app, Nat.sub_diag, firstn_all, app_nil_r. Qed.

Lemma skipn_block {A} (s t : list A) n : length s = n -> skipn n (s ++ t) = t.
Proof. intros <-. now rewrite skipn_app, Nat.sub_diag, skipn_all. Qed.

Section Monotone.
  Variable mu : weighted labelled.
  Context {Hmu : is_law mu}.

  Definition error_of (m : memory) : R := risk mu (hypothesis m).
  Definition excess (b : nat) (m : memory) : R := error_of m - fair_error mu (cut_set m) b.

  (* Conditioning on the candidates and the cuts is weighting by any function w >= 0 of them. *)
  Definition no_better_than (b : nat) (d : weighted memory) : Prop :=
    forall w, (forall P Q, 0 <= w P Q) ->
    0 <= expect d (fun m => w (candidates m) (cut_set m) * excess b m).

  (** * One step *)

  Section Step.
    Variables (k : stage) (b : nat).

    (* The law of the memory after the step, if it was m before. *)
    Definition step_from (m : memory) : weighted memory :=
      compound mu (fun _ => compound (iid mu (a_k k)) (fun _ => iid mu (b_k k)) pair)
        (fun z blocks => rule_step k m (fst z) (fst blocks) (snd blocks)).
    Definition step_all (d : weighted memory) := compound d step_from (fun _ new => new).

    Lemma expect_step_from m f : expect (step_from m) f = expect mu (fun z =>
      expect (iid mu (a_k k)) (fun A =>
        expect (iid mu (b_k k)) (fun B => f (rule_step k m (fst z) A B)))).
    Proof.
      unfold step_from. rewrite expect_compound. apply expect_ext. intros z.
      now rewrite expect_compound.
    Qed.

    #[export] Instance step_all_law d : is_law d -> is_law (step_all d).
    Proof. unfold step_all, step_from. typeclasses eauto. Qed.

    (* The labelling block averaged out, for a quantity that is affine in the new error. *)
    Lemma expect_labelling m x A (w c : list nat -> list nat -> R) :
      let P := x :: candidates m in let Q := cut_set m in let R := proposal k P Q A in
      expect (iid mu (b_k k)) (fun B => let new := rule_step k m x A B in
        w (candidates new) (cut_set new) * (error_of new - c (candidates new) (cut_set new)))
      = w P R * (one_if (filled (arcs Q) (N_k k) A) * filled_risk mu (arcs R) (a_k k) (b_k k)
                 - commit_chance mu k Q R A * c P R)
        + (1 - commit_chance mu k Q R A) * (w P Q * (error_of m - c P Q)).
    Proof.
      intros P Q R. unfold rule_step, commit_chance. fold P Q. change (Q ++ _) with R. cbv zeta.
      destruct (filled (arcs Q) (N_k k) A); cbn [andb one_if].
      - rewrite !Rmult_1_l. unfold filled_risk, fill_chance, chance at 1.
        rewrite <- expect_scale_r, <- expect_minus, <- expect_scale_l.
        transitivity (expect (iid mu (b_k k)) (fun B => if filled (arcs R) (a_k k) B
          then w P R * (risk mu (histogram (arcs R) B) - c P R) else w P Q * (error_of m - c P Q))).
        + apply expect_ext. intros B. now destruct (filled _ _ B).
        + rewrite (expect_if _). f_equal. apply expect_ext. intros B. ring.
      - rewrite (expect_const _). unfold error_of. cbn [candidates cut_set hypothesis]. ring.
    Qed.

    Hypotheses (HN : Nat.Odd (N_k k)) (Hb : Nat.Odd (b_k k)) (Hsizes : (N_k k <= b_k k)%nat).
    Hypothesis Hlemma9 : HoldsFrom Lemma9 b (eps_k k) (Z.of_nat (N_k k)).

    (* The chance of a commit, given all the candidates and the cuts. It ignores the hypothesis. *)
    Definition commits (P Q : list nat) : R :=
      expect (iid mu (a_k k)) (fun A => commit_chance mu k Q (proposal k P Q A) A).

    Lemma commits_range P Q : 0 <= commits P Q <= 1.
    Proof.
      split; [apply (expect_at_least _)|apply (expect_at_most _)].
      all: intros A; now apply commit_chance_range.
    Qed.

    (* A commit replaces the old error by at most the fair one. *)
    Lemma step_from_error m : expect (step_from m) error_of
      <= error_of m - expect mu (fun z => commits (fst z :: candidates m) (cut_set m)) * excess b m.
    Proof.
      rewrite expect_step_from, <- (expect_const mu (error_of m)) at 1.
      rewrite <- expect_scale_r, <- expect_minus. apply (expect_le _). intros [x y]. cbn [fst].
      set (P := x :: candidates m). set (Q := cut_set m).
      pose proof (proposal_balance mu k P Q HN b Hlemma9) as Hbalance.
      rewrite (expect_ext _ _ (fun A => one_if (filled (arcs Q) (N_k k) A)
        * filled_risk mu (arcs (proposal k P Q A)) (a_k k) (b_k k)
        + (1 - commit_chance mu k Q (proposal k P Q A) A) * error_of m)).
      - rewrite expect_plus, expect_scale_r, expect_minus, (expect_const _).
        unfold excess, commits. fold Q. lra.
      - intros A. pose proof (expect_labelling m x A (fun _ _ => 1) (fun _ _ => 0)) as Hmean.
        cbv beta zeta in Hmean. fold P Q in Hmean.
        rewrite expect_scale_l, expect_minus, expect_zero in Hmean. lra.
    Qed.

    Lemma step_error d : is_law d -> no_better_than b d ->
      expect (step_all d) error_of <= expect d error_of.
    Proof.
      intros Hd Hinvariant. unfold step_all. rewrite expect_compound.
      eapply Rle_trans; [apply (expect_le d), step_from_error|]. rewrite expect_minus.
      set (w P Q := expect mu (fun z => commits (fst z :: P) Q)).
      assert (Hw : forall P Q, 0 <= w P Q).
      { intros P Q. apply (expect_at_least _). intros z. apply commits_range. }
      specialize (Hinvariant w Hw). unfold w in Hinvariant. lra.
    Qed.

    (* Lemma 9 makes a vote of b_k labels at least as good as one of b. *)
    Lemma excess_grows m : excess b m <= excess (b_k k) m.
    Proof.
      apply Rplus_le_compat_l, Ropp_le_contravar, (expect_le _). intros z.
      apply (unsplit_gains _ _ _ _ _ Hlemma9 Hb Hsizes). now apply eta_range.
    Qed.

    (* A commit takes fair votes of at most b_k labels. Otherwise the old excess remains. *)
    Lemma step_from_excess m w : (forall P Q, 0 <= w P Q) ->
      expect mu (fun z => let P := fst z :: candidates m in
        (1 - commits P (cut_set m)) * w P (cut_set m)) * excess b m
      <= expect (step_from m) (fun new => w (candidates new) (cut_set new) * excess (b_k k) new).
    Proof.
      intros Hw. rewrite expect_step_from, <- expect_scale_r.
      apply (expect_le _). intros [x y]. cbn [fst]. cbv zeta. unfold commits.
      rewrite <- (expect_const (iid mu (a_k k)) 1), <- expect_minus, <- !expect_scale_r.
      apply (iid_le _). intros A Hsize. eapply Rle_trans;
        [|right; symmetry; apply (expect_labelling m x A w (fun _ Q => fair_error mu Q (b_k k)))].
      fold (excess (b_k k) m).
      set (P := x :: candidates m). set (Q := cut_set m). set (R := proposal k P Q A).
      rewrite Rmult_assoc, <- (Rplus_0_l (_ * (w P Q * excess b m))). apply Rplus_le_compat.
      - apply Rmult_le_pos; [apply Hw|]. apply Rge_le, Rge_minus, Rle_ge.
        unfold commit_chance. rewrite Rmult_assoc. apply one_if_le. intros Hfilled.
        apply (filled_risk_ge mu _ _ _ (arcs_partition R)); [|exact Hb].
        pose proof (filled_cell _ (arcs_partition Q) _ A 0%nat Hfilled) as Hcount.
        pose proof (count_le_size (cell_of (arcs Q) 0) A) as Hblock.
        pose proof (odd_positive _ HN) as Hpositive. lia.
      - pose proof (commit_chance_range mu k Q R A) as Hrange.
        apply Rmult_le_compat_l; [lra|]. apply Rmult_le_compat_l; [apply Hw|apply excess_grows].
    Qed.

    Lemma step_invariant d : is_law d -> no_better_than b d -> no_better_than (b_k k) (step_all d).
    Proof.
      intros Hd Hinvariant w Hw. unfold step_all. rewrite expect_compound.
      eapply Rle_trans; [|apply (expect_le d); intros m; apply step_from_excess, Hw].
      apply (Hinvariant
        (fun P Q => expect mu (fun z => (1 - commits (fst z :: P) Q) * w (fst z :: P) Q))).
      intros P Q. apply (expect_at_least _). intros z. apply Rmult_le_pos; [|apply Hw].
      pose proof (commits_range (fst z :: P) Q) as Hrange. lra.
    Qed.
  End Step.

  (** * The loop *)

  (* The expected error after n more points, from a memory with the law d. *)
  Definition loop_error (schedule : list stage) (d : weighted memory) (n : nat) : R :=
    expect d (fun m => expect (iid mu n) (fun s => error_of (rule_loop schedule m s))).

  Lemma loop_waits schedule d n :
    match schedule with [] => True | k :: _ => (n <= a_k k + b_k k)%nat end ->
    loop_error schedule d n = expect d error_of.
  Proof.
    intros Hshort. apply expect_ext. intros m. rewrite <- (expect_const (iid mu n) (error_of m)).
    apply iid_ext. intros s Hsize. destruct schedule as [|k later], s as [|[x y] s]; try easy.
    cbn [rule_loop length] in *. now rewrite (proj2 (Nat.ltb_lt _ _)) by lia.
  Qed.

  Lemma loop_steps k later d n :
    loop_error (k :: later) d (S (a_k k + (b_k k + n))) = loop_error later (step_all k d) n.
  Proof.
    unfold loop_error, step_all. rewrite expect_compound. apply expect_ext. intros m.
    rewrite expect_step_from, iid_S. apply expect_ext. intros [x y].
    rewrite iid_plus. apply iid_ext. intros A HA.
    rewrite iid_plus. apply iid_ext. intros B HB.
    apply expect_ext. intros s. cbn [rule_loop fst].
    rewrite (proj2 (Nat.ltb_ge _ _)) by (rewrite !app_length; lia).
    now rewrite !skipn_block, !firstn_block.
  Qed.

  Theorem loop_monotone schedule : forall b d n,
    admissible_after b schedule -> is_law d -> no_better_than b d ->
    loop_error schedule d (S n) <= loop_error schedule d n.
  Proof.
    induction schedule as [|k later IH]; intros b d n Hadmissible Hd Hinvariant.
    { rewrite !loop_waits by easy. apply Rle_refl. }
    destruct Hadmissible as (HN & Hb & Hsizes & Hlemma9 & Hlater).
    destruct (lt_eq_lt_dec n (a_k k + b_k k)) as [[Hbefore|Hends]|Hafter].
    - rewrite !loop_waits by lia. apply Rle_refl.
    - replace (S n) with (S (a_k k + (b_k k + 0))) by lia.
      rewrite loop_steps, !loop_waits by (destruct later; lia || easy).
      now apply (step_error k b).
    - set (rest := (n - S (a_k k + b_k k))%nat).
      replace (S n) with (S (a_k k + (b_k k + S rest))) by lia.
      replace n with (S (a_k k + (b_k k + rest))) by lia.
      rewrite !loop_steps. apply (IH (b_k k)); [easy|now apply step_all_law|].
      now apply (step_invariant k b).
  Qed.

  (** * Step 1 *)

  Definition first_memory : weighted memory :=
    compound (iid mu 1) (fun _ => iid mu 0) (fun B _ => rule_start B).

  Lemma expect_first_memory f :
    expect first_memory f = expect (iid mu 1) (fun B => f (rule_start B)).
  Proof.
    unfold first_memory. rewrite expect_compound. apply expect_ext. intros B. apply iid_0.
  Qed.

  Lemma first_invariant : no_better_than 1 first_memory.
  Proof.
    intros w _. rewrite expect_first_memory. unfold excess, error_of.
    cbn [rule_start candidates cut_set hypothesis].
    rewrite expect_scale_l, expect_minus, (expect_const _), (whole_vote_error mu 1 odd_1).
    change (fair_error mu [] 1) with (vote_error mu [whole] (fun _ => 1%nat)).
    rewrite (vote_error_whole mu). lra.
  Qed.

  Lemma rule_error_loop schedule n :
    rule_error schedule mu (S n) = loop_error schedule first_memory n.
  Proof.
    unfold rule_error, loop_error. rewrite expect_first_memory, (iid_plus mu 1 n).
    apply iid_ext. intros B HB. apply expect_ext. intros s.
    unfold repaired_rule. now rewrite firstn_block, skipn_block.
  Qed.
End Monotone.

Theorem section_7_corrected : section_7_corrected_statement.
Proof.
  intros schedule mu [|n] Hadmissible Hmu Hn; [lia|].
  rewrite Nat.add_1_r, !rule_error_loop. apply (loop_monotone mu schedule 1).
  - exact Hadmissible.
  - unfold first_memory. typeclasses eauto.
  - now apply first_invariant.
Qed.

(** * Infinite schedules *)

(* Each step reads a point, so the steps beyond the size of the sample are never reached. *)
Lemma loop_unreached reached unreached : forall m s, (length s <= length reached)%nat ->
  rule_loop (reached ++ unreached) m s = rule_loop reached m s.
Proof.
  induction reached as [|k later IH]; intros m [|[x y] s] Hshort; cbn [app length] in *.
  - now destruct unreached.
  - lia.
  - reflexivity.
  - cbn [rule_loop]. rewrite IH; [reflexivity|]. rewrite !skipn_length. lia.
Qed.

Theorem section_7_corrected_infinite : section_7_corrected_infinite_statement.
Proof.
  intros stages mu n first Hadmissible Hmu Hn.
  eapply Rle_trans; [now apply section_7_corrected|].
  apply Req_le, iid_ext. intros s Hsize. unfold first, repaired_rule.
  rewrite seq_app, map_app, loop_unreached; [reflexivity|].
  rewrite skipn_length, map_length, seq_length. lia.
Qed.
