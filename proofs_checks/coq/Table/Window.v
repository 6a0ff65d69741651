(** The chance of passing Lemma 9's two-sided test. It is bowed, as Fact 3 says. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Facts.
Open Scope R_scope.

(** P[a < X <= b] among a+b+1 labels, and its derivative in ln p. *)
Definition window a b p := Ibeta a b p - Ibeta b a p.
Definition window_rate a b p := p * density a b p - p * density b a p.

Lemma Pass_9_by_8 t p N : t < 1 / 2 -> (0 < N)%nat ->
  Pass Lemma9 t p N + 1 = Pass Lemma8 t p N + Pass Lemma8 t (1 - p) N.
Proof.
  intros Ht HN. apply lt_0_INR in HN. assert (Hcuts : t * INR N < (1 - t) * INR N) by nra.
  rewrite <- (mean_const p N 1) at 1. cbn [Pass].
  unfold mean at 4. rewrite <- sum_f_R0_skip. unfold mean. rewrite <- !plus_sum.
  apply sum_eq. intros i Hi. rewrite <- pascal_step1, minus_INR by exact Hi.
  replace (N - (N - i))%nat with i by lia. replace (1 - (1 - p)) with p by ring.
  unfold less. repeat destruct Rlt_dec; lra.
Qed.

Lemma Pass_9_window t p a b : t < 1 / 2 -> INR a <= t * INR (S (a + b)) < INR a + 1 ->
  Pass Lemma9 t p (S (a + b)) = window a b p.
Proof.
  intros Ht Hcut. pose proof (Pass_9_by_8 t p (S (a + b)) Ht (Nat.lt_0_succ _)) as Hsum.
  rewrite !(Pass_8_Ibeta t), Ibeta_sym in Hsum by exact Hcut. unfold window. lra.
Qed.

Section Bowed.
Variables a j : nat.
Let b := (a + S j)%nat.
Let ratio p := (p / (1 - p)) ^ S j.
Let rate_slope p := INR a + 1 + INR b - (INR a + INR (S j) * / (1 - ratio p)) * / (1 - p).

Let ratio_range p : 0 < p < 1 / 2 -> 0 < ratio p < 1.
Proof.
  intros Hp.
  assert (Hodds : 0 < p / (1 - p) < 1) by (split; [apply Rdiv_lt_0_compat|apply Rlt_div_l]; lra).
  split; [apply pow_lt; lra|apply pow_lt_1_compat; [lra|lia]].
Qed.

Let far_edge p : 0 < p < 1 / 2 -> density b a p = density a b p * ratio p.
Proof.
  intros Hp. unfold density, ratio, b, Rdiv.
  rewrite beta_const_sym, !pow_add, Rpow_mult_distr, pow_inv. field. apply pow_nonzero. lra.
Qed.

Let rate_bowed : bowed (window_rate a b) rate_slope.
Proof.
  unfold window_rate, rate_slope. split.
  - intros p Hp. pose proof (ratio_range p Hp) as Hratio.
    assert (Hpos : 0 < p * density a b p) by (apply Rmult_lt_0_compat, density_pos; lra).
    split; [rewrite far_edge by exact Hp; nra|]. eapply is_derive_eq.
    + apply is_derive_Rminus;
        (apply (Derive.is_derive_mult (fun p => p)); [now auto_derive|apply density_derive; lra]).
    + cbv beta. rewrite far_edge by exact Hp.
      replace (INR b) with (INR a + INR (S j)) by (symmetry; apply plus_INR). field. lra.
  - intros p v Hp Hpv Hv.
    pose proof (ratio_range p ltac:(lra)) as Hat_p. pose proof (ratio_range v ltac:(lra)) as Hat_v.
    assert (Hq : 0 < / (1 - p) <= / (1 - v))
      by (split; [apply Rinv_0_lt_compat|apply Rinv_le_contravar]; lra).
    assert (Hrises : ratio p <= ratio v) by (apply pow_incr; unfold Rdiv; nra).
    assert (Hrest : 0 < / (1 - ratio p) <= / (1 - ratio v))
      by (split; [apply Rinv_0_lt_compat|apply Rinv_le_contravar]; lra).
    pose proof (pos_INR a) as Ha. pose proof (pos_INR (S j)) as Hj.
    apply Rplus_le_compat_l, Ropp_le_contravar, Rmult_le_compat; nra.
Qed.

Lemma window_bowed_wider : bowed (window a b) (fun p => window_rate a b p / window a b p).
Proof.
  apply (bowed_primitive _ (fun p => density a b p - density b a p) _
    (Derive (window_rate a b)) _ rate_bowed); unfold window, window_rate.
  - rewrite !Ibeta_0. ring.
  - ring.
  - intros p. apply is_derive_Rminus; apply Ibeta_derive.
  - intros p. apply Derive_correct. unfold density. now auto_derive.
  - intros p. ring.
Qed.
End Bowed.

Theorem window_bowed a b : (a < b)%nat ->
  bowed (window a b) (fun p => window_rate a b p / window a b p).
Proof. intros Hab. replace b with (a + S (b - a - 1))%nat by lia. apply window_bowed_wider. Qed.
