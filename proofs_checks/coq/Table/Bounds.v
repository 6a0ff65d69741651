(** Three ways to bound the chance of passing, in Lemmas 8 and 9, at many sizes N = 2K+1 at once. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Facts Chain.
Open Scope R_scope.

(** The root of (N+1)/2. By Fact 6, sigma falls at least as fast as this grows. *)
Definition root K := sqrt (INR K + 1).

Lemma root_pos K : 0 < root K.
Proof. apply sqrt_lt_R0. pose proof (pos_INR K). lra. Qed.

Lemma root_rises K K' : (K <= K')%nat -> root K <= root K'.
Proof. intros Hle%le_INR. apply sqrt_le_1_alt. lra. Qed.

Lemma root_ratio K K' : root K' / root K = sqrt ((INR K' + 1) / (INR K + 1)).
Proof. symmetry. apply sqrt_div_alt. pose proof (pos_INR K). lra. Qed.

(** The test needs more than a ones, and so allows at most b zeros. *)
Definition is_cut t K a b := (a + b = K + K)%nat /\ INR a <= t * INR (odd K) < INR a + 1.

Lemma cut_exists t K : 0 < t < 1 -> exists a b, is_cut t K a b.
Proof.
  intros Ht. assert (HN : 0 < INR (odd K)) by (apply lt_0_INR; lia).
  destruct (nfloor_ex (t * INR (odd K))) as [a Ha]; [nra|].
  assert (Hlt : (a < odd K)%nat) by (apply INR_lt; nra).
  exists a, (K + K - a)%nat. split; [lia|exact Ha].
Qed.

Lemma sum_INR a b K : (a + b = K + K)%nat -> INR a + INR b = 2 * INR K.
Proof. intros Hsum%(f_equal INR). rewrite !plus_INR in Hsum. lra. Qed.

Lemma Pass_8_at_cut t K a b p : is_cut t K a b -> Pass Lemma8 t p (odd K) = Ibeta a b p.
Proof. intros [Hsum Hcut]. rewrite <- Hsum in *. now apply Pass_8_Ibeta. Qed.

Section Bounds.
Variables (l : lemma) (t p : R).
Hypotheses (Hl : l <> Lemma5) (Ht : 0 < t < 1) (Hp : 0 < p < 1).

Lemma Pass_le_at_cut K a b : is_cut t K a b -> Pass l t p (odd K) <= Ibeta a b p.
Proof.
  intros Hcut. rewrite <- (Pass_8_at_cut t K) by exact Hcut.
  destruct l; [easy|lra|apply Pass_9_le_8; lra].
Qed.

(** A block: take the cut of its first size, and the labels of its last. *)
Theorem block_bound K a b : INR a <= t * INR (odd K) -> (K + K <= a + b)%nat ->
  Pass l t p (odd K) <= Ibeta a b p.
Proof.
  intros Ha Hsize. destruct (cut_exists t K Ht) as (a' & b' & Hcut).
  eapply Rle_trans; [apply Pass_le_at_cut, Hcut|]. destruct Hcut as [Hsum Hcut].
  assert (Hlt : (a < S a')%nat) by (apply INR_lt; rewrite S_INR; lra).
  apply Ibeta_dominates; [exact Hp|lia ..].
Qed.

(** A chain: move a block up by 2h labels, where t * 2h is an integer i. *)
Theorem shifted_bound first K last h i a b :
  (first <= K <= last)%nat -> INR i = t * (2 * INR h) ->
  INR a <= t * INR (odd first) -> (a + b = last + last)%nat -> (0 < b)%nat ->
  Pass l t p (odd (K + h)) <= root (K + h) / root first * (kappa a b t 0 * Ibeta a b p).
Proof.
  intros [Hfirst Hlast] Hperiod Ha Hsum Hb%lt_0_INR.
  pose proof (pos_INR h) as Hh. pose proof (pos_INR first) as Hpos.
  assert (Hi : (i <= h + h)%nat) by (apply INR_le; rewrite plus_INR; nra).
  pose proof (le_INR _ _ Hfirst) as Hfirst'. pose proof (le_INR _ _ Hlast) as Hlast'.
  pose proof (sum_INR _ _ _ Hsum) as Hsize. rewrite INR_odd in Ha.
  pose proof (sum_INR (a + i) (b + (h + h - i)) (last + h) ltac:(lia)) as Hsize'.
  eapply Rle_trans.
  { apply (block_bound _ (a + i) (b + (h + h - i))); [|lia]. rewrite INR_odd, !plus_INR. nra. }
  eapply Rle_trans.
  { apply (chain_bound a b _ _ t 0); rewrite ?Hsize', ?Hsize, ?plus_INR; try lra. nra. }
  apply Rmult_le_compat_r.
  { apply Rmult_le_pos; [now apply kappa_nonneg|apply Ibeta_range; lra]. }
  rewrite root_ratio, Hsize, Hsize', !plus_INR. apply sqrt_le_1_alt.
  apply -> Rle_div_r; [|lra].
  replace (_ * (INR first + 1)) with ((INR last + INR h + 1) * (INR first + 1) / (INR last + 1))
    by (field; lra).
  apply Rle_div_l; nra.
Qed.

(** A tail: a cut that is too low by 1 serves every larger size. *)
Theorem tail_bound first K a b (slack := t * INR (odd first) - INR a) :
  (first <= K)%nat -> (a + b = first + first)%nat -> 1 <= slack < INR b ->
  Pass l t p (odd K) <= root K / root first * (kappa a b t slack * Ibeta a b p).
Proof.
  intros Hfirst%le_INR Hsize%sum_INR Hslack. destruct (cut_exists t K Ht) as (a' & b' & Hcut).
  eapply Rle_trans; [apply Pass_le_at_cut, Hcut|]. destruct Hcut as [Hsize'%sum_INR Hcut].
  replace (root K / root first) with (sqrt ((INR a' + INR b' + 2) / (INR a + INR b + 2))).
  - apply chain_bound; rewrite ?Hsize, ?Hsize'; unfold slack in *; rewrite ?INR_odd in *; lra.
  - rewrite root_ratio, Hsize, Hsize'. f_equal. pose proof (pos_INR first). field. lra.
Qed.
End Bounds.
