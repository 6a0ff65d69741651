(* The probability that the test passes, and the inequality at one p. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Calculus Beta Envelope.
Open Scope R_scope.

Lemma less_range x y : 0 <= less x y <= 1.
Proof. unfold less. destruct Rlt_dec; lra. Qed.
Lemma mean_le p N f h : 0 <= p <= 1 -> (forall x, f x <= h x) -> mean p N f <= mean p N h.
Proof.
  intros I H. apply sum_Rle. intros i _. apply Rmult_le_compat_l; auto.
  apply Rmult_le_pos; [apply Rmult_le_pos|]; try (apply pow_le; lra).
  left. apply Rdiv_lt_0_compat; [|apply Rmult_lt_0_compat]; apply INR_fact_lt_0.
Qed.
Lemma mean_const p N c : mean p N (fun _ => c) = c.
Proof. unfold mean. rewrite <- scal_sum, <- binomial. replace (p + (1 - p)) with 1 by ring. rewrite pow1. ring. Qed.
Lemma mean_range p N f : 0 <= p <= 1 -> (forall x, 0 <= f x <= 1) -> 0 <= mean p N f <= 1.
Proof. intros I H. split; [rewrite <- (mean_const p N 0)|rewrite <- (mean_const p N 1)]; apply mean_le; auto; apply H. Qed.
Lemma Pass_range l t p N : 0 <= p <= 1 -> 0 <= Pass l t p N <= 1.
Proof.
  intros I. destruct l; cbn [Pass]; [lra|apply mean_range; auto ..]; intros x. apply less_range.
  generalize (less_range (t * INR N) x) (less_range x ((1 - t) * INR N)). nra.
Qed.
Lemma Pass_9_le_8 t p N : 0 <= p <= 1 -> Pass Lemma9 t p N <= Pass Lemma8 t p N.
Proof. intros I. apply mean_le; auto. intros x. generalize (less_range (t * INR N) x) (less_range x ((1 - t) * INR N)). nra. Qed.
Lemma Pass_sym t p N : Pass Lemma9 t (1 - p) N = Pass Lemma9 t p N.
Proof.
  cbn [Pass]. unfold mean. rewrite <- sum_f_R0_skip. apply sum_eq. intros i H.
  rewrite <- pascal_step1, minus_INR by auto. replace (N - (N - i))%nat with i by lia. replace (1 - (1 - p)) with p by ring.
  unfold less. repeat destruct Rlt_dec; lra.
Qed.
Lemma Pass_8_Ibeta t p a b : INR a <= t * INR (S (a + b)) < INR a + 1 -> Pass Lemma8 t p (S (a + b)) = Ibeta a b p.
Proof.
  intros H. cbn [Pass]. unfold Ibeta. set (N := S (a + b)) in *. rewrite <- (mean_const p N 1) at 1. unfold mean, binom_cdf.
  rewrite !(tech2 _ a N) by (unfold N; lia).
  assert (K : forall x y z u v, x = 0 -> z = v -> y = u -> x + y = z + u - v) by (intros; lra). apply K.
  - apply sum_eq_R0. intros i J. apply le_INR in J. unfold less. destruct Rlt_dec; lra.
  - apply sum_eq. intros. ring.
  - apply sum_eq. intros i _. f_equal. rewrite plus_INR, S_INR. generalize (pos_INR i). unfold less. destruct Rlt_dec; lra.
Qed.

Definition holds_at l k t K p := Pass l t p (odd K) * Lhat p (odd K) + (1 - Pass l t p (odd K)) * L p (odd K) <= L p (odd k).
Theorem holds_on_half l k K t s e : (k <= K)%nat -> sigma_le K s -> s <= g k e -> 0 < e < 1 / 2 ->
  (forall p, 0 < p < e -> Pass l t p (odd K) * s + (1 - Pass l t p (odd K)) * g K p <= g k p) ->
  forall p, 0 <= p <= 1 / 2 -> holds_at l k t K p.
Proof.
  intros HK C H E B p I. assert (J : 0 <= p <= 1) by lra. unfold holds_at.
  generalize (Pass_range l t p (odd K) J) (L_le_Lhat K p J) (Lhat_le_line K s p C J). intros P A D.
  destruct (Rle_dec e p). { assert (Lhat p (odd K) <= L p (odd k)) by (apply (Lhat_beyond k K s e); auto; lra). nra. }
  destruct I as [[I| <-] _].
  - specialize (B p ltac:(lra)). rewrite !L_g by lra. nra.
  - rewrite !L_T in *. unfold T in *. rewrite !Ibeta_0 in *. nra.
Qed.
Theorem Holds_9_of_half k K t : (forall p, 0 <= p <= 1 / 2 -> holds_at Lemma9 k t K p) -> Holds Lemma9 (odd k) t (odd K).
Proof.
  intros H p I. cbn [range] in I. destruct (Rle_dec p (1 / 2)). apply H; lra.
  specialize (H (1 - p) ltac:(lra)). unfold holds_at in H. rewrite Pass_sym, !L_sym in H.
  generalize (Lhat_sym K (1 - p) ltac:(lra)) (Pass_range Lemma9 t p (odd K) I). replace (1 - (1 - p)) with p by ring. nra.
Qed.
Theorem witness_fails l k K t p r : range l t p -> 0 < p <= r -> r <= 1 ->
  g k p < g K p + Pass l t p (odd K) * (g K r - g K p) -> ~ Holds l (odd k) t (odd K).
Proof.
  intros R I J H N. specialize (N p R). rewrite !L_g in N by lra.
  generalize (chord_le_Lhat K p r I J) (Pass_range l t p (odd K) ltac:(lra)). nra.
Qed.

