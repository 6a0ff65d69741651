(* All that this folder uses of Section 3: Lemma 2 and the envelope, and for Examples.v, Lemma 9
   and its closed form. *)
From Coq Require Import Reals.
From SmartRule Require Import Spec.
From SmartRule Require Shape LargeSamples.
Open Scope R_scope.

Lemma L_odd_le p m n : 0 <= p <= 1 -> Nat.Odd m -> Nat.Odd n -> (m <= n)%nat -> L p n <= L p m.
Proof. intros Hp Hm Hn Hle. now apply Shape.lemma_2_monotone. Qed.

Lemma Lhat_majorizes N : Nat.Odd N -> majorant N (fun p => Lhat p N).
Proof. intros HN. now apply Shape.Lhat_least_majorant. Qed.

Lemma Lhat_is_least N h p : Nat.Odd N -> majorant N h -> 0 <= p <= 1 -> Lhat p N <= h p.
Proof. intros HN. now apply Shape.Lhat_least_majorant. Qed.

Lemma threshold_exists n t : Nat.Odd n -> 0 < t -> exists N0, HoldsFrom Lemma9 n t N0.
Proof. apply LargeSamples.lemma_9. Qed.

Lemma threshold_bound : closed_form_statement.
Proof. exact LargeSamples.closed_form. Qed.
