(* The paper's Lemmas 5, 8 and 9, for every odd n and every t. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Calculus Beta Sigma Envelope Pieces Pass.
Open Scope R_scope.

Lemma INR_unbounded x : exists n, x < INR n.
Proof.
  destruct (nfloor_ex (Rabs x) (Rabs_pos x)) as [n H]. exists (S n). rewrite S_INR. generalize (Rle_abs x). lra.
Qed.
Lemma sigma_vanishes s : 0 < s -> exists K0, forall K, (K0 <= K)%nat -> sigma_le K s.
Proof.
  intros H. destruct (INR_unbounded (/ s * / s)) as [K0 B]. exists K0. intros K HK p I. apply le_INR in HK.
  assert (C : sigma_le 0 1). { intros y Y. unfold g, T, Ibeta, binom_cdf. cbn [sum_f_R0 Nat.add Nat.sub]. rewrite C_n_0. apply Rle_div_l; nra. }
  generalize (sigma_falls 0 K 1 C p I). rewrite Nat.add_0_r. cbn [INR]. rewrite Rplus_0_l, sqrt_1. intros G.
  assert (P : 0 < / s) by now apply Rinv_0_lt_compat.
  assert (Q : / s <= sqrt (INR K + 1)) by (rewrite <- (sqrt_square (/ s)) by lra; apply sqrt_le_1_alt; lra).
  apply Rinv_le_contravar in Q; auto. rewrite Rinv_inv in Q. lra.
Qed.
Lemma from l n t K0 : (forall K, (K0 <= K)%nat -> Holds l n t (odd K)) -> exists N0, HoldsFrom l n t N0.
Proof. intros H. exists (Z.of_nat (odd K0)). intros N [K ->] B. replace (2 * K + 1)%nat with (odd K) by lia. apply H. lia. Qed.

Theorem lemma5 n eps : Nat.Odd n -> 0 < eps -> exists N0, HoldsFrom Lemma5 n eps N0.
Proof.
  intros [k ->] H. replace (2 * k + 1)%nat with (odd k) by lia. set (e := Rmin eps (1 / 4)).
  assert (E : 0 < e < 1 / 2 /\ e <= eps) by (unfold e, Rmin; destruct Rle_dec; lra).
  destruct (sigma_vanishes _ (g_pos k e (proj1 E))) as [K0 C]. apply (from _ _ _ (K0 + k)). intros K HK p I. cbn [range Pass] in *.
  assert (B : forall p, e <= p <= 1 / 2 -> Lhat p (odd K) <= L p (odd k)).
  { intros y Y. apply (Lhat_beyond k K (g k e) e); try lra. lia. apply C. lia. }
  destruct (Rle_dec p (1 / 2)). specialize (B p); lra.
  generalize (B (1 - p)) (Lhat_sym K (1 - p)). rewrite L_sym. replace (1 - (1 - p)) with p by ring. lra.
Qed.

Lemma chernoff t p N : 0 < p < 1 -> Pass Lemma8 t p N <= exp (INR N * (ln 2 + t * ln p)).
Proof.
  intros I. assert (N0 : ln p < 0) by (rewrite <- ln_1; apply ln_increasing; lra).
  apply Rle_trans with (mean p N (fun X => exp ((t * INR N - X) * ln p))).
  - apply mean_le. lra. intros x. unfold less. destruct Rlt_dec; [rewrite <- exp_0; apply exp_le; nra|left; apply exp_pos].
  - replace (mean _ _ _) with (exp (t * INR N * ln p) * (1 + (1 - p)) ^ N).
    + replace (INR N * _) with (t * INR N * ln p + INR N * ln 2) by ring. rewrite exp_plus.
      apply Rmult_le_compat_l. left; apply exp_pos. fold (Rpower 2 (INR N)). rewrite Rpower_pow by lra. apply pow_incr. lra.
    + rewrite binomial, scal_sum. apply sum_eq. intros i _. rewrite pow1, <- (Rpower_pow i p) by lra. unfold Rpower.
      replace (t * INR N * ln p) with (INR i * ln p + (t * INR N - INR i) * ln p) by ring. rewrite exp_plus. ring.
Qed.

Lemma eventually_star k t : 0 < t -> exists K0, forall l K, (K0 <= K)%nat -> l <> Lemma5 -> forall p, 0 <= p <= 1 / 2 -> holds_at l k t K p.
Proof.
  intros H. set (e := Rmin (exp (- (2 * ln 2 / t))) (1 / 4)).
  assert (E : 0 < e <= 1 / 4 /\ e <= exp (- (2 * ln 2 / t))) by (generalize (exp_pos (- (2 * ln 2 / t))); unfold e, Rmin; destruct Rle_dec; lra).
  set (b := beta_const k k / (INR k + 1)). assert (B : 0 < b) by (apply Rdiv_lt_0_compat; [apply beta_const_pos|generalize (pos_INR k); lra]).
  set (s := Rmin (g k e) (b * ((1 / 2) ^ S k * (1 / 2) ^ 2))).
  assert (S0 : 0 < s). { apply Rmin_pos. apply g_pos; lra. apply Rmult_lt_0_compat; auto. apply Rmult_lt_0_compat; apply pow_lt; lra. }
  destruct (sigma_vanishes s S0) as [K0 C]. destruct (INR_unbounded (INR k / t)) as [K1 U]. apply Rlt_div_l in U; auto.
  exists (K0 + K1 + S k)%nat. intros l K HK HL. apply (holds_on_half l k K t s e); try lra; try lia. apply C; lia. apply Rmin_l.
  intros p I. assert (J : 0 <= p <= 1) by lra.
  assert (A : Pass l t p (odd K) <= p ^ k).
  { apply Rle_trans with (Pass Lemma8 t p (odd K)). destruct l; [easy|lra|now apply Pass_9_le_8].
    eapply Rle_trans. apply chernoff; lra. rewrite <- Rpower_pow by lra. apply exp_le.
    assert (F : ln p <= - (2 * ln 2 / t)) by (rewrite <- (ln_exp (- _)); apply ln_le; lra).
    assert (G : 2 * ln 2 <= - ln p * t) by (apply Rle_div_l; lra). assert (ln p < 0) by (rewrite <- ln_1; apply ln_increasing; lra).
    assert (2 * INR K1 <= INR (odd K)) by (change 2 with (INR 2); rewrite <- mult_INR; apply le_INR; lia).
    generalize (pos_INR (odd K)). intros. assert (2 * INR k <= INR (odd K) * t) by nra. nra. }
  assert (G : g K p <= g (S k) p). { generalize (L_falls (S k) K p ltac:(lia) J). rewrite !L_g by lra. nra. }
  assert (D : g k p - g (S k) p = p ^ k * (b * ((1 - p) ^ S k * (1 - 2 * p) ^ 2))).
  { unfold g. rewrite T_step. fold b. cbn [pow]. field. lra. }
  assert (F : s <= b * ((1 - p) ^ S k * (1 - 2 * p) ^ 2)).
  { eapply Rle_trans. apply Rmin_r. apply Rmult_le_compat_l. lra. apply Rmult_le_compat; try apply pow_le; try apply pow_incr; lra. }
  generalize (Pass_range l t p (odd K) J) (g_pos K p ltac:(lra)). intros.
  assert (Pass l t p (odd K) * s <= g k p - g (S k) p) by (rewrite D; apply Rmult_le_compat; lra). nra.
Qed.

Theorem lemma8 n t : Nat.Odd n -> 0 < t -> exists N0, HoldsFrom Lemma8 n t N0.
Proof.
  intros [k ->] H. replace (2 * k + 1)%nat with (odd k) by lia. destruct (eventually_star k t H) as [K0 B].
  apply (from _ _ _ K0). intros K HK p I. now apply B.
Qed.
Theorem lemma9 n t : Nat.Odd n -> 0 < t -> exists N0, HoldsFrom Lemma9 n t N0.
Proof.
  intros [k ->] H. replace (2 * k + 1)%nat with (odd k) by lia. destruct (eventually_star k t H) as [K0 B].
  apply (from _ _ _ K0). intros K HK. apply Holds_9_of_half. now apply B.
Qed.
