(** docs/proofs/corrections.md: Eq. 2, Remark 7 and Lemma 13. *)
From Coq Require Import Reals List Lra Lia.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Facts Shape.
Import ListNotations.
Open Scope R_scope.
Set Bullet Behavior "Strict Subproofs".

(** * Eq. 2 *)

(** For n = 3 and N = 5, the difference of the two sides is a sum of squares. *)
Theorem eq_2_witness : eq_2_witness_statement.
Proof.
  intros p Hp. rewrite (L_T 1), (L_T 2), T_three, T_five.
  pose proof (pow2_ge_0 (p * (p ^ 2 - 3 / 4 * p + 1 / 12))).
  pose proof (pow2_ge_0 (p ^ 2)). pose proof (pow_lt p 2 (proj1 Hp)). lra.
Qed.

Theorem eq_2_false : eq_2_false_statement.
Proof.
  intros Heq. destruct (Heq 3%nat 5%nat (odd_Odd 1) (odd_Odd 2)) as (p & Hp & Hlt); [lia|].
  exact (Rlt_asym _ _ Hlt (eq_2_witness p Hp)).
Qed.

(** The vote is 1 if all the labels are. *)
Lemma Ibeta_ge_last b : forall a p, 0 < p < 1 -> p ^ S (a + b) <= Ibeta a b p.
Proof.
  induction b as [|b IH]; intros a p Hp.
  - rewrite Ibeta_last, Nat.add_0_r. unfold density. rewrite beta_const_sym, beta_const_0.
    cbn [pow]. right. field_nat.
  - rewrite Ibeta_next, <- Nat.add_succ_comm. specialize (IH (S a) p Hp).
    enough (0 < p * density a (S b) p / (INR a + 1)) by lra.
    apply Rdiv_lt_0_compat; [|apply INR_plus_1_pos]. pose proof (density_pos a (S b) p Hp). nra.
Qed.

Theorem eq_2_corrected : eq_2_corrected_statement.
Proof.
  intros n N p [k ->]%Odd_odd [K ->]%Odd_odd Hn Hp.
  assert (HT : 2 * p <= T K (1 / 4)) by (pose proof (Ibeta_ge_last K K (1 / 4)); unfold T; lra).
  pose proof (T_range K (1 / 4) ltac:(lra)) as Hrange.
  eapply Rle_lt_trans; [apply (L_falls 1); [lia|lra]|]. rewrite !L_T, T_three.
  assert (Hsq : 0 < p ^ 2) by nra.
  assert (0 < p ^ 2 * (p * (2 - p))) by (apply Rmult_lt_0_compat; nra).
  assert (2 * p ^ 2 <= p * T K (1 / 4)) by nra. lra.
Qed.

(** * Remark 7 *)

Theorem remark_7_false : remark_7_false_statement.
Proof. intros Hremark. apply Hremark, lemma_6. Qed.

Theorem remark_7_corrected : remark_7_corrected_statement.
Proof.
  split; [apply lemma_6|]. intros k.
  assert (Hsym : choose (2 * k + 1) k = choose (2 * k + 1) (k + 1)).
  { rewrite pascal_step1 by lia. f_equal. lia. }
  split; [exact Hsym|]. destruct (Nat.eqb_spec k 0) as [->|Hk].
  - rewrite !C_n_0. ring.
  - rewrite Hsym, !Nat.add_1_r. symmetry. apply pascal. lia.
Qed.

(** * Lemma 13 *)

Local Open Scope nat_scope.

(** The map (0,0,1,2), with P = {1,2}. The cell [1,0) of f(P) is {1,2}. But the cells of P are
    {1} and {2,3,0}, and each has 0 in its image. *)
Theorem lemma_13_witness : lemma_13_witness_statement.
Proof.
  intros Hlemma. destruct Hlemma with (a := 1) (b := 0) as (x & y & Hsuccessor & Himage).
  - intros y. split; [exists (S y); lia|intros (x & Hx); lia].
  - unfold cyclic. intros x y z. lia.
  - cbn. lia.
  - unfold successor. cbn. repeat split; lia.
  - destruct Hsuccessor as (Hx & Hy & Hxy & _). cbn in Hx, Hy.
    assert (Hzero : half_open 1 0 0).
    { apply Himage; [lia|]. exists (2 - x). unfold half_open, cyclic. lia. }
    unfold half_open, cyclic in Hzero. lia.
Qed.

Theorem lemma_13_false : lemma_13_false_statement.
Proof. intros Hlemma. apply lemma_13_witness, Hlemma. Qed.
