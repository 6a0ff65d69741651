(* Expectations as finite sums: linearity, order, Fubini, i.i.d. samples and Jensen's inequality. *)
From Coq Require Import Reals List Lra Lia.
From SmartRule Require Import Spec.
Import ListNotations.
Open Scope R_scope.

(* The proof that a list of weights is a law is found by instance search. *)
Existing Class is_law.

Lemma one_if_range b : 0 <= one_if b <= 1.
Proof. destruct b; cbn; lra. Qed.

Lemma one_if_le (b : bool) x y : (b = true -> x <= y) -> one_if b * x <= one_if b * y.
Proof. destruct b; cbn; intros Hle; [specialize (Hle eq_refl)|]; lra. Qed.

Lemma one_if_eq (b : bool) x y : (b = true -> x = y) -> one_if b * x = one_if b * y.
Proof. destruct b; cbn; intros Heq; [specialize (Heq eq_refl)|]; lra. Qed.

Section Linearity.
  Context {A : Type}.
  Implicit Types (d : weighted A) (f g : A -> R).

  Lemma expect_nil f : expect [] f = 0.
  Proof. reflexivity. Qed.

  Lemma expect_cons w z d f : expect ((w, z) :: d) f = w * f z + expect d f.
  Proof. reflexivity. Qed.

  Lemma expect_ext d f g : (forall z, f z = g z) -> expect d f = expect d g.
  Proof.
    intros Heq. induction d as [|[w z] d IH]; [reflexivity|].
    now rewrite !expect_cons, IH, Heq.
  Qed.

  Lemma expect_app d d' f : expect (d ++ d') f = expect d f + expect d' f.
  Proof.
    induction d as [|[w z] d IH]; cbn [app]; rewrite ?expect_nil, ?expect_cons, ?IH; ring.
  Qed.

  Lemma expect_plus d f g : expect d (fun z => f z + g z) = expect d f + expect d g.
  Proof. induction d as [|[w z] d IH]; rewrite ?expect_nil, ?expect_cons, ?IH; ring. Qed.

  Lemma expect_minus d f g : expect d (fun z => f z - g z) = expect d f - expect d g.
  Proof. induction d as [|[w z] d IH]; rewrite ?expect_nil, ?expect_cons, ?IH; ring. Qed.

  Lemma expect_scale_l d c f : expect d (fun z => c * f z) = c * expect d f.
  Proof. induction d as [|[w z] d IH]; rewrite ?expect_nil, ?expect_cons, ?IH; ring. Qed.

  Lemma expect_scale_r d c f : expect d (fun z => f z * c) = expect d f * c.
  Proof. induction d as [|[w z] d IH]; rewrite ?expect_nil, ?expect_cons, ?IH; ring. Qed.

  Lemma expect_zero d : expect d (fun _ => 0) = 0.
  Proof. induction d as [|[w z] d IH]; rewrite ?expect_nil, ?expect_cons, ?IH; ring. Qed.

  Lemma expect_le_on d f g :
    (forall w z, In (w, z) d -> 0 <= w /\ f z <= g z) -> expect d f <= expect d g.
  Proof.
    induction d as [|[w z] d IH]; intros Hle; [apply Rle_refl|].
    rewrite !expect_cons. apply Rplus_le_compat.
    - apply Rmult_le_compat_l; apply (Hle w z); now left.
    - apply IH. intros v y Hin. apply Hle. now right.
  Qed.
End Linearity.

Lemma expect_swap {A B} (d : weighted A) (e : weighted B) f :
  expect d (fun x => expect e (fun y => f x y)) = expect e (fun y => expect d (fun x => f x y)).
Proof.
  induction d as [|[w z] d IH].
  - symmetry. apply expect_zero.
  - rewrite expect_cons, IH, <- expect_scale_l, <- expect_plus. reflexivity.
Qed.

Section Laws.
  Context {A : Type} (d : weighted A) {Hd : is_law d}.

  Lemma expect_const c : expect d (fun _ => c) = c.
  Proof.
    rewrite (expect_ext d _ (fun _ => c * 1)) by (intros; ring).
    rewrite expect_scale_l, (proj2 Hd). ring.
  Qed.

  Lemma expect_le f g : (forall z, f z <= g z) -> expect d f <= expect d g.
  Proof. intros Hle. apply expect_le_on. intros w z Hin. split; [now apply Hd in Hin|easy]. Qed.

  Lemma expect_at_least c f : (forall z, c <= f z) -> c <= expect d f.
  Proof. intros Hle. rewrite <- (expect_const c). now apply expect_le. Qed.

  Lemma expect_at_most c f : (forall z, f z <= c) -> expect d f <= c.
  Proof. intros Hle. rewrite <- (expect_const c). now apply expect_le. Qed.

  Lemma chance_range event : 0 <= chance d event <= 1.
  Proof. split; [apply expect_at_least|apply expect_at_most]; intros z; apply one_if_range. Qed.

  Lemma chance_le (E F : A -> bool) :
    (forall z, E z = true -> F z = true) -> chance d E <= chance d F.
  Proof.
    intros Himp. apply expect_le. intros z. specialize (Himp z).
    destruct (E z); [rewrite Himp by easy; apply Rle_refl|apply one_if_range].
  Qed.

  (* A quantity that is f on an event, and otherwise keeps the value c. *)
  Lemma expect_if (event : A -> bool) f c :
    expect d (fun z => if event z then f z else c)
    = expect d (fun z => one_if (event z) * f z) + (1 - chance d event) * c.
  Proof.
    rewrite <- (expect_const 1) at 1. unfold chance.
    rewrite <- expect_minus, <- expect_scale_r, <- expect_plus.
    apply expect_ext. intros z. destruct (event z); cbn; ring.
  Qed.
End Laws.

(** * Two draws in a row *)

(* Draw x from d, then y from [e x], and return [join x y]. *)
Definition compound {A B C} (d : weighted A) (e : A -> weighted B) (join : A -> B -> C) :=
  flat_map (fun '(v, x) => map (fun '(w, y) => (v * w, join x y)) (e x)) d.

Lemma expect_compound {A B C} d e (join : A -> B -> C) f :
  expect (compound d e join) f = expect d (fun x => expect (e x) (fun y => f (join x y))).
Proof.
  unfold compound. induction d as [|[v x] d IH]; [reflexivity|].
  cbn [flat_map]. rewrite expect_app, IH, expect_cons. f_equal.
  induction (e x) as [|[w y] rest IHrest]; cbn [map].
  - rewrite !expect_nil. ring.
  - rewrite !expect_cons, IHrest. ring.
Qed.

Lemma in_compound {A B C} d e (join : A -> B -> C) u z : In (u, z) (compound d e join) ->
  exists v x w y, In (v, x) d /\ In (w, y) (e x) /\ u = v * w /\ z = join x y.
Proof.
  intros ([v x] & Hx & ([w y] & [= <- <-] & Hy)%in_map_iff)%in_flat_map.
  now exists v, x, w, y.
Qed.

#[export] Instance compound_law {A B C} d e (join : A -> B -> C) :
  is_law d -> (forall x, is_law (e x)) -> is_law (compound d e join).
Proof.
  intros Hd He. split.
  - intros u z (v & x & w & y & Hx & Hy & -> & _)%in_compound.
    apply Rmult_le_pos; [now apply Hd in Hx|now apply He in Hy].
  - rewrite expect_compound, <- (proj2 Hd) at 1. apply expect_ext. intros x. apply He.
Qed.

(** * I.i.d. samples *)

Section Samples.
  Context {A : Type} (d : weighted A).

  Lemma iid_0 f : expect (iid d 0) f = f [].
  Proof. cbn. ring. Qed.

  Lemma iid_S n f :
    expect (iid d (S n)) f = expect d (fun z => expect (iid d n) (fun s => f (z :: s))).
  Proof. apply (expect_compound d (fun _ => iid d n) cons). Qed.

  (* Consecutive blocks of a sample are independent samples. *)
  Lemma iid_plus m n f :
    expect (iid d (m + n)) f = expect (iid d m) (fun s => expect (iid d n) (fun t => f (s ++ t))).
  Proof.
    revert f. induction m as [|m IH]; intros f; cbn [Nat.add].
    - now rewrite iid_0.
    - rewrite !iid_S. apply expect_ext. intros z. apply IH.
  Qed.

  Lemma iid_ext n f g :
    (forall s, length s = n -> f s = g s) -> expect (iid d n) f = expect (iid d n) g.
  Proof.
    revert f g. induction n as [|n IH]; intros f g Heq.
    - rewrite !iid_0. now apply Heq.
    - rewrite !iid_S. apply expect_ext. intros z.
      apply IH. intros s Hs. apply Heq. cbn. now rewrite Hs.
  Qed.

  Context {Hd : is_law d}.

  #[export] Instance iid_law n : is_law (iid d n).
  Proof.
    induction n as [|n IH].
    - split; [intros w s [[= <- _]|[]]; lra|apply iid_0].
    - now apply (compound_law d (fun _ => iid d n) cons).
  Qed.

  Lemma iid_le n f g :
    (forall s, length s = n -> f s <= g s) -> expect (iid d n) f <= expect (iid d n) g.
  Proof.
    revert f g. induction n as [|n IH]; intros f g Hle.
    - rewrite !iid_0. now apply Hle.
    - rewrite !iid_S. apply (expect_le d). intros z.
      apply IH. intros s Hs. apply Hle. cbn. now rewrite Hs.
  Qed.
End Samples.

(** * Jensen's inequality *)

(* Concavity for two weights that need not add up to 1, and may both be 0. *)
Lemma concave_pair h u v x y : concave h -> 0 <= u -> 0 <= v -> 0 <= x <= 1 -> 0 <= y <= 1 ->
  exists m, 0 <= m <= 1 /\ (u + v) * m = u * x + v * y /\ u * h x + v * h y <= (u + v) * h m.
Proof.
  intros Hh Hu Hv Hx Hy. destruct (Req_dec (u + v) 0) as [Hzero|Hpos].
  - exists x. replace u with 0 by lra. replace v with 0 by lra. lra.
  - set (s := v / (u + v)).
    assert (Hs : (u + v) * s = v) by (unfold s; now field).
    assert (Hrange : 0 <= s <= 1) by (split; apply Rmult_le_reg_l with (u + v); lra).
    exists ((1 - s) * x + s * y). split; [nra|split].
    + unfold s. now field.
    + replace (u * h x + v * h y) with ((u + v) * ((1 - s) * h x + s * h y))
        by (unfold s; now field).
      apply Rmult_le_compat_l; [lra|now apply Hh].
Qed.

(* On an event, m is the mean of X. It is given by a product, as the event may have chance 0. *)
Lemma jensen {A} (d : weighted A) (event : A -> bool) h X :
  (forall w z, In (w, z) d -> 0 <= w) -> concave h -> (forall z, 0 <= X z <= 1) ->
  0 <= chance d event /\ exists m, 0 <= m <= 1 /\
    chance d event * m = expect d (fun z => one_if (event z) * X z) /\
    expect d (fun z => one_if (event z) * h (X z)) <= chance d event * h m.
Proof.
  intros Hweights Hh HX. unfold chance. induction d as [|[w z] d IH].
  - rewrite !expect_nil. split; [|exists 0]; lra.
  - destruct IH as (Hrest & y & Hy & Hmean & Hbound).
    { intros v x Hin. apply (Hweights v x). now right. }
    assert (Hfirst : 0 <= w * one_if (event z)).
    { apply Rmult_le_pos; [apply (Hweights w z); now left|apply one_if_range]. }
    destruct (concave_pair h _ _ (X z) y Hh Hfirst Hrest (HX z) Hy) as (m & Hm).
    rewrite !expect_cons. split; [|exists m]; lra.
Qed.
