(* Given where the points fall, the labels in a cell are independent coins: fact (I) of
   docs/proofs/repair.md. Also sums taken cell by cell, and the cost of splitting a cell. *)
From Coq Require Import Reals List Bool Lra Lia Classical.
From SmartRule Require Import Spec.
From SmartRule Require Import Rule.Imported Rule.Expectation Rule.Coins Rule.Partitions.
Import ListNotations.
Open Scope R_scope.

Section Labels.
  Variable mu : weighted labelled.
  Context {Hmu : is_law mu}.

  (* E[f; X in C], the mass of C, and P[Y = 1 | X in C], which is 0 if the mass is. *)
  Definition over (C : region) (f : labelled -> R) : R :=
    expect mu (fun z => one_if (C (fst z)) * f z).
  Definition mass (C : region) : R := chance mu (fun z => C (fst z)).
  Definition eta (C : region) : R := over C (fun z => one_if (snd z)) / mass C.

  Lemma over_ext (C : region) f g :
    (forall z, C (fst z) = true -> f z = g z) -> over C f = over C g.
  Proof. intros Heq. apply expect_ext. intros z. apply one_if_eq, Heq. Qed.

  Lemma over_le (C : region) f g :
    (forall z, C (fst z) = true -> f z <= g z) -> over C f <= over C g.
  Proof. intros Hle. apply (expect_le mu). intros z. apply one_if_le, Hle. Qed.

  Lemma over_const C c : over C (fun _ => c) = mass C * c.
  Proof. unfold over, mass, chance. apply expect_scale_r. Qed.

  Lemma over_whole f : over whole f = expect mu f.
  Proof. apply expect_ext. intros z. apply Rmult_1_l. Qed.

  Lemma mass_whole : mass whole = 1.
  Proof. apply Hmu. Qed.

  Lemma eta_whole : eta whole = chance mu snd.
  Proof. unfold eta, chance. rewrite mass_whole, over_whole. field. Qed.

  Lemma eta_spec C : 0 <= eta C <= 1 /\ mass C * eta C = over C (fun z => one_if (snd z)).
  Proof.
    assert (Hones : mass C * 0 <= over C (fun z => one_if (snd z)) <= mass C * 1).
    { rewrite <- !over_const. split; apply over_le; intros z _; apply one_if_range. }
    unfold eta. destruct (Req_dec (mass C) 0) as [Hzero|Hpos].
    - rewrite Hzero in *. unfold Rdiv. rewrite Rinv_0. lra.
    - set (p := _ / mass C). assert (Hp : mass C * p = over C (fun z => one_if (snd z))).
      { unfold p. now field. }
      repeat split; [apply Rmult_le_reg_l with (mass C)..|]; lra.
  Qed.

  Lemma eta_range C : 0 <= eta C <= 1.
  Proof. apply eta_spec. Qed.

  #[export] Instance label_law C : is_law (coin (eta C)).
  Proof. apply coin_law, eta_range. Qed.

  (** * One label, then all the labels in a cell *)

  (* To a function that cannot tell the points of C apart, a label in C is a coin. *)
  Lemma label_is_coin (C : region) (K : labelled -> bool -> R) :
    (forall z z' y, C (fst z) = true -> C (fst z') = true -> K z y = K z' y) ->
    over C (fun z => K z (snd z)) = over C (fun z => expect (coin (eta C)) (K z)).
  Proof.
    intros HK. destruct (classic (exists z : labelled, C (fst z) = true)) as [[z0 Hz0]|Hempty].
    - transitivity (mass C * K z0 false + mass C * eta C * (K z0 true - K z0 false)).
      + rewrite (proj2 (eta_spec C)), <- over_const. unfold over.
        rewrite <- expect_scale_r, <- expect_plus. apply expect_ext. intros z.
        destruct (C (fst z)) eqn:Hz; [rewrite (HK z z0) by easy|]; destruct (snd z); cbn; ring.
      + rewrite (over_ext C _ (fun _ => expect (coin (eta C)) (K z0))).
        * rewrite over_const, expect_coin. ring.
        * intros z Hz. apply expect_ext. intros y. now apply HK.
    - apply over_ext. intros z Hz. destruct Hempty. now exists z.
  Qed.

  Lemma expect_in_and_out (C : region) f g :
    over C f = over C g -> (forall z, C (fst z) = false -> f z = g z) -> expect mu f = expect mu g.
  Proof.
    intros Hin Hout. apply Rminus_diag_uniq. rewrite <- (Rminus_diag_eq _ _ Hin). unfold over.
    rewrite <- !expect_minus. apply expect_ext. intros z.
    destruct (C (fst z)) eqn:Hz; [|rewrite Hout by easy]; cbn; ring.
  Qed.

  (* Fact (I). The weight G stands for whatever is conditioned on. *)
  Theorem labels_are_coins C n : forall G F, blind_in C G ->
    expect (iid mu n) (fun s => G s * F (labels_in C s))
    = expect (iid mu n) (fun s => G s * expect (iid (coin (eta C)) (length (labels_in C s))) F).
  Proof.
    induction n as [|n IH]; intros G F HG.
    { cbn. ring. }
    (* K z y is the expectation if the first point is z, in C, and its label counts as y. *)
    set (K z y := expect (iid mu n) (fun s =>
      G (z :: s) * expect (iid (coin (eta C)) (length (labels_in C s))) (fun ys => F (y :: ys)))).
    rewrite !iid_S. apply (expect_in_and_out C).
    - rewrite (over_ext C _ (fun z => K z (snd z))), label_is_coin.
      + apply over_ext. intros z Hz. unfold K. rewrite expect_swap. apply expect_ext. intros s.
        rewrite labels_in_cons, Hz. cbn [length]. now rewrite iid_S, expect_scale_l.
      + intros z z' y Hz Hz'. apply expect_ext. intros s. f_equal.
        apply HG. constructor; [now right|apply alike_refl].
      + intros z Hz. unfold K. rewrite <- IH by now apply blind_cons.
        apply expect_ext. intros s. now rewrite labels_in_cons, Hz.
    - intros z Hz. etransitivity; [|etransitivity; [apply (IH _ F (blind_cons C G z HG))|]].
      all: apply expect_ext; intros s; now rewrite labels_in_cons, Hz.
  Qed.

  Corollary voters_are_coins C n G F : blind_in C G ->
    expect (iid mu n) (fun s => G s * F (voters C s))
    = expect (iid mu n) (fun s => G s * expect (iid (coin (eta C)) (length (voters C s))) F).
  Proof.
    intros HG. unfold voters. rewrite (labels_are_coins C n G (fun ys => F (odd_part ys)) HG).
    apply expect_ext. intros s. now rewrite (iid_odd_part _), odd_part_length.
  Qed.

  (** * Cell by cell *)

  Variable P : list region.
  Hypothesis HP : is_partition P.

  (* Add the cells one at a time. Each is disjoint from those before, or is one of them. *)
  Lemma cellwise_le f g :
    (forall x, over (cell_of P x) f <= over (cell_of P x) g) -> expect mu f <= expect mu g.
  Proof.
    intros Hcells. set (union (cells : list region) x := existsb (fun C => C x) cells).
    assert (Hunion : forall cells, incl cells P -> over (union cells) f <= over (union cells) g).
    { induction cells as [|C cells IH]; [intros _; now apply over_le|].
      intros [HC Hrest]%incl_cons_inv. specialize (IH Hrest).
      destruct (classic (exists x, C x = true /\ union cells x = false)) as [(x & Hx & Hnew)|Hold].
      - assert (Hadd : forall h, over (union (C :: cells)) h = over C h + over (union cells) h).
        { intros h. unfold over. rewrite <- expect_plus. apply expect_ext. intros z.
          change (union (C :: cells) (fst z)) with (C (fst z) || union cells (fst z)).
          destruct (C (fst z)) eqn:Hz, (union cells (fst z)) eqn:Hboth; cbn; try ring.
          apply existsb_exists in Hboth as (D & HD & HDz).
          enough (union cells x = true) by congruence. apply existsb_exists. exists D.
          rewrite (cell_undivided P HP C D x (fst z)); auto. }
        specialize (Hcells x). rewrite (cell_of_unique P HP C) in Hcells by easy.
        rewrite !Hadd. lra.
      - assert (Hsame : forall h, over (union (C :: cells)) h = over (union cells) h).
        { intros h. apply expect_ext. intros z.
          change (union (C :: cells) (fst z)) with (C (fst z) || union cells (fst z)).
          destruct (C (fst z)) eqn:Hz, (union cells (fst z)) eqn:Hnew; try reflexivity.
          destruct Hold. now exists (fst z). }
        now rewrite !Hsame. }
    assert (Hall : forall h, over (union P) h = expect mu h).
    { intros h. apply expect_ext. intros z. unfold union.
      rewrite (proj2 (existsb_exists _ P) (proj1 HP (fst z))). apply Rmult_1_l. }
    rewrite <- !Hall. apply Hunion, incl_refl.
  Qed.

  (* The tower property: to a function of the cell and the label, the label is the cell's coin. *)
  Lemma label_given_cell (K : nat -> bool -> R) :
    (forall x x' y, cell_of P x x' = true -> K x' y = K x y) ->
    expect mu (fun z => K (fst z) (snd z))
    = expect mu (fun z => expect (coin (eta (cell_of P (fst z)))) (K (fst z))).
  Proof.
    intros HK. apply Rle_antisym; apply cellwise_le; intros x; apply Req_le; [|symmetry].
    all: rewrite (label_is_coin _ (fun z => K (fst z)))
      by (intros z z' y Hz Hz'; now rewrite (HK x _ y Hz), (HK x _ y Hz')).
    all: apply over_ext; intros z Hz; now rewrite (cell_of_same P HP x (fst z)).
  Qed.

  (* If C is a union of cells, eta C is the mean of their values, so Jensen's inequality applies. *)
  Lemma splitting_cost (C : region) m : Nat.Odd m ->
    (forall x x', cell_of P x x' = true -> C x' = C x) ->
    over C (fun z => L (eta (cell_of P (fst z))) m) <= mass C * Lhat (eta C) m.
  Proof.
    intros Hm Hunion. destruct (Lhat_majorizes m Hm) as [Hconcave Habove].
    set (X (z : labelled) := eta (cell_of P (fst z))).
    assert (Hmean : mass C * eta C = over C X).
    { rewrite (proj2 (eta_spec C)). unfold over.
      rewrite (label_given_cell (fun x y => one_if (C x) * one_if y)).
      - apply expect_ext. intros z. rewrite expect_coin. unfold X. cbn [one_if]. ring.
      - intros x x' y Hx. now rewrite (Hunion x x'). }
    destruct (jensen mu (fun z => C (fst z)) _ X (proj1 Hmu) Hconcave (fun z => eta_range _))
      as (_ & p & _ & Hp & Hjensen).
    apply Rle_trans with (mass C * Lhat p m).
    - eapply Rle_trans; [|exact Hjensen]. apply over_le. intros z _. apply Habove, eta_range.
    - destruct (Req_dec (mass C) 0) as [->|Hpos]; [lra|].
      replace p with (eta C); [apply Rle_refl|].
      apply Rmult_eq_reg_l with (mass C); [|easy]. now rewrite Hmean.
  Qed.
End Labels.
