(** Expectations under a binomial law. *)
From Coq Require Import Reals Lra Lia.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Calculus Beta.
Open Scope R_scope.
Set Bullet Behavior "Strict Subproofs".

Lemma less_range x y : 0 <= less x y <= 1.
Proof. unfold less. destruct Rlt_dec; lra. Qed.

(** Take each indicator apart into its two cases. *)
Ltac by_cases := unfold less; repeat destruct Rlt_dec.

Lemma less_true x y : x < y -> less x y = 1.
Proof. by_cases; lra. Qed.

Lemma less_false x y : y <= x -> less x y = 0.
Proof. by_cases; lra. Qed.

Lemma mean_le p N f h : 0 <= p <= 1 -> (forall x, f x <= h x) -> mean p N f <= mean p N h.
Proof.
  intros Hp Hle. apply sum_Rle. intros i _. apply Rmult_le_compat_l; [|apply Hle].
  do 2 (apply Rmult_le_pos; [|apply pow_le; lra]). left. apply choose_pos.
Qed.

Lemma mean_ext p N f h : (forall i, f (INR i) = h (INR i)) -> mean p N f = mean p N h.
Proof. intros Heq. apply sum_eq. intros i _. now rewrite Heq. Qed.

Lemma mean_const p N c : mean p N (fun _ => c) = c.
Proof.
  unfold mean. rewrite <- scal_sum, <- binomial, Rplus_minus, pow1. ring.
Qed.

Lemma mean_linear p N a f b h :
  mean p N (fun x => a * f x + b * h x) = a * mean p N f + b * mean p N h.
Proof. unfold mean. rewrite !scal_sum, <- plus_sum. apply sum_eq. intros i _. ring. Qed.

Lemma mean_range p N f : 0 <= p <= 1 -> (forall x, 0 <= f x <= 1) -> 0 <= mean p N f <= 1.
Proof.
  intros Hp Hf. rewrite <- (mean_const p N 0), <- (mean_const p N 1) at 1.
  split; apply mean_le; [exact Hp|apply Hf|exact Hp|apply Hf].
Qed.

Lemma mean_0 p f : mean p 0 f = f 0.
Proof. unfold mean. cbn [sum_f_R0]. rewrite C_n_0. cbn. ring. Qed.

(** One more label adds 1 with chance p. This is Pascal's rule. *)
Theorem mean_succ p N f : mean p (S N) f = mean p N (fun x => (1 - p) * f x + p * f (x + 1)).
Proof.
  set (term M i := choose M i * p ^ i * (1 - p) ^ (M - i)).
  assert (Hpartial : forall j, (j <= N)%nat ->
    sum_f_R0 (fun i => term (S N) i * f (INR i)) j + term N j * p * f (INR j + 1) =
    sum_f_R0 (fun i => term N i * ((1 - p) * f (INR i) + p * f (INR i + 1))) j).
  { induction j as [|j IH]; intros Hj; cbn [sum_f_R0].
    - unfold term. rewrite !C_n_0, !Nat.sub_0_r. cbn [pow]. ring.
    - rewrite <- IH, S_INR by lia. unfold term. rewrite <- pascal by lia. cbn [Nat.sub].
      replace (N - j)%nat with (S (N - S j)) by lia. cbn [pow]. ring. }
  symmetry. etransitivity; [symmetry; apply (Hpartial N), le_n|].
  unfold mean, term. cbn [sum_f_R0]. rewrite !C_n_n, !Nat.sub_diag, S_INR. cbn [pow]. ring.
Qed.

(** Write out a chance of passing, for numerals t and N. *)
Ltac expand_Pass :=
  unfold Pass; rewrite !mean_succ, mean_0; cbn [INR];
  repeat match goal with |- context [less ?x ?y] =>
    first [rewrite (less_true x y) by lra|rewrite (less_false x y) by lra]
  end.

(** The first two moments. *)
Theorem mean_quadratic p N : forall a b c,
  mean p N (fun x => a * x ^ 2 + b * x + c) =
  a * ((INR N * p) ^ 2 + INR N * p * (1 - p)) + b * (INR N * p) + c.
Proof.
  induction N as [|N IH]; intros a b c.
  - rewrite mean_0. cbn. ring.
  - rewrite mean_succ.
    rewrite (mean_ext _ _ _ (fun x => a * x ^ 2 + (b + 2 * a * p) * x + (c + (a + b) * p)))
      by (intros; ring).
    rewrite IH, S_INR. ring.
Qed.

(** Chebyshev's inequality. *)
Theorem chebyshev_mean p N d f : 0 <= p <= 1 -> 0 < d -> (forall x, 0 <= f x) ->
  (forall x, INR N * p - d < x < INR N * p + d -> f x = 1) ->
  1 - INR N * p * (1 - p) / d ^ 2 <= mean p N f.
Proof.
  intros Hp Hd Hnonneg Hnear. set (m := INR N * p) in *.
  apply Rle_trans
    with (mean p N (fun x => - / d ^ 2 * x ^ 2 + 2 * m / d ^ 2 * x + (1 - (m / d) ^ 2))).
  - rewrite mean_quadratic. fold m. right. field. lra.
  - apply mean_le; [exact Hp|]. intros x.
    replace (_ + _) with (1 - (x - m) ^ 2 / d ^ 2) by (field; lra).
    destruct (Rlt_dec ((x - m) ^ 2) (d ^ 2)) as [Hclose|Hfar].
    + rewrite Hnear by (split; nra). pose proof (pow2_ge_0 (x - m)).
      enough (0 <= (x - m) ^ 2 / d ^ 2) by lra. apply (Rle_div_r 0); nra.
    + specialize (Hnonneg x). enough (1 <= (x - m) ^ 2 / d ^ 2) by lra. apply (Rle_div_r 1); nra.
Qed.

(** Fact 1: a tail is a beta law. *)
Lemma mean_tail p a b y : INR a <= y < INR a + 1 ->
  mean p (S (a + b)) (fun x => less y x) = Ibeta a b p.
Proof.
  intros Hy. unfold Ibeta. set (N := S (a + b)). rewrite <- (mean_const p N 1) at 1.
  unfold mean, binom_cdf. rewrite !(tech2 _ a N) by (unfold N; lia).
  assert (Hparts : forall x y z u v, x = 0 -> z = v -> y = u -> x + y = z + u - v) by (intros; lra).
  apply Hparts.
  - apply sum_eq_R0. intros i Hi. apply le_INR in Hi. by_cases; lra.
  - apply sum_eq. intros i _. ring.
  - apply sum_eq. intros i _. f_equal. rewrite plus_INR, S_INR. pose proof (pos_INR i).
    by_cases; lra.
Qed.
