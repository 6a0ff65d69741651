(* The arcs of a set of cuts are a partition, and more cuts divide only the arcs they fall in. *)
From Coq Require Import Arith List Bool Lia FunctionalExtensionality.
From SmartRule Require Import Spec Rule.Partitions.
Import ListNotations.
Open Scope nat_scope.

Lemma between_xorb x y c : between x y c = xorb (c <=? x) (c <=? y).
Proof.
  unfold between.
  destruct (Nat.ltb_spec (Nat.min x y) c), (Nat.leb_spec c (Nat.max x y)),
    (Nat.leb_spec c x), (Nat.leb_spec c y); (reflexivity || lia).
Qed.

(* Two points share an arc when all the cuts lie on the same one of the two ways between them. *)
Lemma arc_spec Q x y :
  arc Q x y = true <-> forall c d, In c Q -> In d Q -> between x y c = between x y d.
Proof.
  unfold arc. rewrite orb_true_iff, !forallb_forall. split.
  - intros [Hnone|Hall] c d Hc Hd.
    + apply Hnone, negb_true_iff in Hc, Hd. congruence.
    + now rewrite !Hall.
  - destruct Q as [|d Q]; [now left|]. intros Hsame.
    destruct (between x y d) eqn:Hd; [right|left]; intros c Hc.
    all: now rewrite (Hsame c d Hc (in_eq d Q)), Hd.
Qed.

Lemma arc_refl Q x : arc Q x x = true.
Proof. apply arc_spec. intros c d _ _. now rewrite !between_xorb, !xorb_nilpotent. Qed.

Lemma arc_same Q x y : arc Q x y = true -> arc Q y = arc Q x.
Proof.
  rewrite arc_spec. intros Hxy. apply functional_extensionality. intros z.
  apply eq_iff_eq_true. rewrite !arc_spec.
  split; intros Hz c d Hc Hd; generalize (Hxy c d Hc Hd) (Hz c d Hc Hd); rewrite !between_xorb.
  all: now destruct (c <=? x), (c <=? y), (c <=? z), (d <=? x), (d <=? y), (d <=? z).
Qed.

(* The arc of x is that of the last cut up to x, or else that of the atom 0. *)
Lemma arc_listed Q x : In (arc Q x) (arcs Q).
Proof.
  induction x as [|x IH]; [now left|].
  destruct (in_dec Nat.eq_dec (S x) Q) as [Hcut|Hnocut]; [right; now apply in_map|].
  rewrite (arc_same Q x (S x)); [exact IH|].
  apply orb_true_iff. left. apply forallb_forall. intros c Hc. rewrite between_xorb.
  assert (Hother : c <> S x) by congruence.
  destruct (Nat.leb_spec c x), (Nat.leb_spec c (S x)); (reflexivity || lia).
Qed.

Lemma arcs_partition Q : is_partition (arcs Q).
Proof.
  split.
  - intros x. exists (arc Q x). split; [apply arc_listed|apply arc_refl].
  - intros C D x (c & <- & _)%in_map_iff (d & <- & _)%in_map_iff Hc Hd y.
    now rewrite <- (arc_same Q c x), <- (arc_same Q d x).
Qed.

Lemma cell_of_arcs Q x : cell_of (arcs Q) x = arc Q x.
Proof. apply cell_of_unique; [apply arcs_partition|apply arc_listed|apply arc_refl]. Qed.

Lemma arc_refines Q R x y : incl Q R -> arc R x y = true -> arc Q x y = true.
Proof. rewrite !arc_spec. auto. Qed.

(* An arc in which no new cut falls is still an arc. *)
Lemma arc_kept Q R x : incl Q R -> (forall c, In c R -> In c Q \/ arc Q x c = false) ->
  arc R x = arc Q x.
Proof.
  intros Hincl Hnew. apply functional_extensionality. intros y.
  apply eq_iff_eq_true. split; [now apply arc_refines|]. rewrite !arc_spec. intros Hxy.
  (* Every cut c of R is on the side of a cut of Q, or else c would be in the arc of x and y. *)
  assert (Hside : forall c, In c R -> exists q, In q Q /\ between x y c = between x y q).
  { intros c [Hold|Houtside]%Hnew; [now exists c|].
    destruct (Exists_dec (fun q => between x y c = between x y q) Q (fun q => bool_dec _ _))
      as [Hfound|Hnone]; [now apply Exists_exists|].
    rewrite <- Forall_Exists_neg, Forall_forall in Hnone.
    enough (arc Q x c = true) by congruence. apply arc_spec. intros q r Hq Hr.
    generalize (Hnone q Hq) (Hnone r Hr). rewrite !between_xorb.
    destruct (Nat.leb_spec c x), (Nat.leb_spec c y), (Nat.leb_spec q x), (Nat.leb_spec q y);
      try easy; destruct (Nat.leb_spec r x), (Nat.leb_spec r y); try easy;
      destruct (Nat.leb_spec q c), (Nat.leb_spec r c); (reflexivity || lia). }
  intros c d (q & Hq & ->)%Hside (r & Hr & ->)%Hside. now apply Hxy.
Qed.

(* Fewer cuts make arcs that are easier to fill. *)
Lemma filled_coarser Q R n s : incl Q R -> filled (arcs R) n s = true -> filled (arcs Q) n s = true.
Proof.
  intros Hincl Hfilled. apply forallb_forall. intros C (x & <- & _)%in_map_iff. apply leb_correct.
  eapply Nat.le_trans; [apply (filled_cell _ (arcs_partition R) n s x Hfilled)|].
  rewrite cell_of_arcs. apply count_subset. intros y. now apply arc_refines.
Qed.
