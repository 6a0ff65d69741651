(** The chance that the test passes, and the reduction of the inequality to 0 < p < 1/2. *)
From Coq Require Import Reals Lra Lia.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Calculus Beta Vote Envelope Mean.
Open Scope R_scope.
Set Bullet Behavior "Strict Subproofs".

Lemma Pass_range l t p N : 0 <= p <= 1 -> 0 <= Pass l t p N <= 1.
Proof.
  intros Hp. destruct l; cbn [Pass]; [lra|apply (mean_range _ _ _ Hp) ..]; intros x; by_cases; lra.
Qed.

Lemma Pass_9_le_8 t p N : 0 <= p <= 1 -> Pass Lemma9 t p N <= Pass Lemma8 t p N.
Proof. intros Hp. apply (mean_le _ _ _ _ Hp). intros x. by_cases; lra. Qed.

Lemma Pass_sym t p N : Pass Lemma9 t (1 - p) N = Pass Lemma9 t p N.
Proof.
  cbn [Pass]. unfold mean. rewrite <- sum_f_R0_skip. apply sum_eq. intros i Hi.
  rewrite <- pascal_step1, minus_INR by exact Hi.
  replace (N - (N - i))%nat with i by lia. replace (1 - (1 - p)) with p by ring.
  by_cases; lra.
Qed.

Lemma Pass_8_Ibeta t p a b : INR a <= t * INR (S (a + b)) < INR a + 1 ->
  Pass Lemma8 t p (S (a + b)) = Ibeta a b p.
Proof. apply mean_tail. Qed.

(** The inequality at one p, for n = 2k+1 and N = 2K+1. *)
Definition holds_at l k t K p :=
  Pass l t p (odd K) * Lhat p (odd K) + (1 - Pass l t p (odd K)) * L p (odd K) <= L p (odd k).

(** Where the envelope itself is low enough, the test does not matter. *)
Lemma holds_at_of_Lhat l k t K p : 0 <= p <= 1 -> Lhat p (odd K) <= L p (odd k) ->
  holds_at l k t K p.
Proof.
  intros Hp Hle. pose proof (Pass_range l t p (odd K) Hp). pose proof (L_le_Lhat K p Hp).
  unfold holds_at. nra.
Qed.

(** Fact 4 settles p >= e. Below e, it is enough to bound the envelope by its line. *)
Theorem holds_on_half l k K t s e : (k <= K)%nat -> sigma_le K s -> s <= g k e -> 0 < e < 1 / 2 ->
  (forall p, 0 < p < e -> Pass l t p (odd K) * s + (1 - Pass l t p (odd K)) * g K p <= g k p) ->
  forall p, 0 <= p <= 1 / 2 -> holds_at l k t K p.
Proof.
  intros HkK Hs Hse He Hbelow p Hp. assert (Hp1 : 0 <= p <= 1) by lra.
  pose proof (Lhat_le_line K s p Hs Hp1) as Hline.
  destruct (Rle_dec e p) as [Hep|Hpe]; [|destruct Hp as [[Hp| <-] _]].
  - apply holds_at_of_Lhat, (Lhat_beyond k K s e); auto. lra.
  - specialize (Hbelow p ltac:(lra)). pose proof (Pass_range l t p (odd K) Hp1).
    unfold holds_at. rewrite !L_g by exact Hp. nra.
  - apply holds_at_of_Lhat; [lra|]. rewrite L_0. lra.
Qed.

Lemma holds_at_mirror l k t K p : l <> Lemma8 -> 0 <= p <= 1 ->
  holds_at l k t K (1 - p) -> holds_at l k t K p.
Proof.
  intros Hl Hp. unfold holds_at. rewrite !L_sym, Lhat_mirror by exact Hp.
  destruct l; [easy|easy|now rewrite Pass_sym].
Qed.

Theorem Holds_of_half l k K t : 0 <= t \/ l <> Lemma5 ->
  (forall p, range l t p -> 0 <= p <= 1 / 2 -> holds_at l k t K p) -> Holds l (odd k) t (odd K).
Proof.
  intros Ht Hhalf p Hrange.
  assert (Hp : 0 <= p <= 1) by (destruct l, Ht; cbn in Hrange; try easy; lra).
  destruct (Rle_dec p (1 / 2)) as [Hleft|Hright]; [apply Hhalf; [exact Hrange|lra]|].
  apply holds_at_mirror; [intros ->; cbn in Hrange; lra|exact Hp|].
  apply Hhalf; [destruct l; cbn in *|]; lra.
Qed.

Theorem Holds_9_of_half k K t :
  (forall p, 0 <= p <= 1 / 2 -> holds_at Lemma9 k t K p) -> Holds Lemma9 (odd k) t (odd K).
Proof. intros Hhalf. apply Holds_of_half; [now right|auto]. Qed.

(** Fact 10: the chord from 0 to r shows that the inequality fails at p. *)
Theorem witness_fails l k K t p r : range l t p -> 0 < p <= r -> r <= 1 ->
  g k p < g K p + Pass l t p (odd K) * (g K r - g K p) -> ~ Holds l (odd k) t (odd K).
Proof.
  intros Hrange Hp Hr Hwitness Hholds. specialize (Hholds p Hrange). rewrite !L_g in Hholds by lra.
  pose proof (chord_le_Lhat K p r Hp Hr). pose proof (Pass_range l t p (odd K) ltac:(lra)). nra.
Qed.
