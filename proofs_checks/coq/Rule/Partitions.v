(* Cells, and what a count test can see of a sample. There is no chance in this file. *)
From Coq Require Import Arith List Bool Lia FunctionalExtensionality.
From SmartRule Require Import Spec.
Import ListNotations.
Open Scope nat_scope.

Section Cells.
  Variable P : list region.
  Hypothesis HP : is_partition P.

  Lemma cell_of_spec x : In (cell_of P x) P /\ cell_of P x x = true.
  Proof.
    apply (filter_In (fun C => C x)). unfold cell_of.
    destruct (proj1 HP x) as (C & HC%(filter_In (fun C => C x))).
    destruct (filter _ P); [easy|now left].
  Qed.

  Lemma cell_of_unique C x : In C P -> C x = true -> cell_of P x = C.
  Proof.
    intros HC Hx. destruct (cell_of_spec x) as [Hin Hown].
    apply functional_extensionality. now apply (proj2 HP _ _ x).
  Qed.

  Lemma cell_of_same x y : cell_of P x y = true -> cell_of P y = cell_of P x.
  Proof. apply cell_of_unique, cell_of_spec. Qed.

  Lemma cell_undivided C D x y : In C P -> In D P -> C x = true -> C y = true -> D x = D y.
  Proof.
    intros HC HD Hx Hy. apply eq_iff_eq_true. split; intros Hmeets.
    - now rewrite <- (proj2 HP C D x).
    - now rewrite <- (proj2 HP C D y).
  Qed.

  Lemma filled_cell n s x : filled P n s = true -> n <= length (labels_in (cell_of P x) s).
  Proof. intros Hall. apply leb_complete, (proj1 (forallb_forall _ _) Hall), cell_of_spec. Qed.
End Cells.

Lemma whole_partition : is_partition [whole].
Proof.
  split.
  - intros x. exists whole. split; [now left|reflexivity].
  - now intros C D x [<-|[]] [<-|[]].
Qed.

Lemma labels_in_cons C z s :
  labels_in C (z :: s) = if C (fst z) then snd z :: labels_in C s else labels_in C s.
Proof. unfold labels_in. cbn [filter]. now destruct (C (fst z)). Qed.

Lemma labels_in_whole s : labels_in whole s = map snd s.
Proof. induction s as [|z s IH]; [reflexivity|]. now rewrite labels_in_cons, IH. Qed.

Lemma count_subset (C D : region) s :
  (forall x, C x = true -> D x = true) -> length (labels_in C s) <= length (labels_in D s).
Proof.
  intros Hsub. induction s as [|z s IH]; [easy|]. rewrite !labels_in_cons.
  specialize (Hsub (fst z)). destruct (C (fst z)).
  - rewrite Hsub by easy. cbn [length]. lia.
  - destruct (D (fst z)); cbn [length]; lia.
Qed.

Lemma count_le_size C s : length (labels_in C s) <= length s.
Proof. rewrite <- (map_length snd s), <- labels_in_whole. now apply count_subset. Qed.

Lemma filled_whole n s : n <= length s -> filled [whole] n s = true.
Proof. intros Hn. cbn [filled forallb]. now rewrite labels_in_whole, map_length, leb_correct. Qed.

(** * Not looking inside a cell *)

(* Two samples are alike outside C if they differ only by exchanging labelled points of C for
   other labelled points of C. *)
Definition alike_outside (C : region) : sample -> sample -> Prop :=
  Forall2 (fun z z' => z = z' \/ C (fst z) = true /\ C (fst z') = true).

(* Such a function knows which points fall in C, but neither their places nor their labels. *)
Definition blind_in {T} (C : region) (G : sample -> T) : Prop :=
  forall s s', alike_outside C s s' -> G s = G s'.

Lemma alike_refl C s : alike_outside C s s.
Proof. induction s; constructor; auto. Qed.

Lemma blind_cons {T} C (G : sample -> T) z : blind_in C G -> blind_in C (fun s => G (z :: s)).
Proof. intros HG s s' Halike. apply HG. constructor; auto. Qed.

Lemma labels_blind (C D : region) :
  (forall x, C x = true -> D x = false) -> blind_in C (labels_in D).
Proof.
  intros Hdisjoint s s' Halike. induction Halike as [|z z' s s' Hz _ IH]; [reflexivity|].
  rewrite !labels_in_cons, IH. destruct Hz as [->|[Hz Hz']]; [reflexivity|].
  now rewrite !Hdisjoint.
Qed.

Lemma count_blind (C D : region) : (forall x y, C x = true -> C y = true -> D x = D y) ->
  blind_in C (fun s => length (labels_in D s)).
Proof.
  intros Hundivided s s' Halike. induction Halike as [|z z' s s' Hz _ IH]; [reflexivity|].
  rewrite !labels_in_cons.
  replace (D (fst z')) with (D (fst z)) by (destruct Hz as [->|[Hz Hz']]; auto).
  destruct (D (fst z)); cbn [length]; now rewrite IH.
Qed.

(* The count test of P is blind in the cells of P. It is not blind in those of a coarser
   partition, which is why Lemma 11 fails as printed. *)
Lemma filled_blind P n C : is_partition P -> In C P -> blind_in C (filled P n).
Proof.
  intros HP HC s s' Halike.
  assert (Hcounts : forall D, In D P -> length (labels_in D s) = length (labels_in D s')).
  { intros D HD. apply (count_blind C); [|easy]. intros x y. now apply (cell_undivided P). }
  apply eq_iff_eq_true. unfold filled. rewrite !forallb_forall.
  split; intros Hall D HD; [rewrite <- Hcounts|rewrite Hcounts]; auto.
Qed.
