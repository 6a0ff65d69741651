(* Stirling's formula for integers with a two-term error, from Wallis's integrals.  It replaces Fact 12. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Facts.
Open Scope R_scope.

Definition W n : R := RInt (fun x => sin x ^ n) 0 (PI / 2).
Lemma W_is n : is_RInt (fun x => sin x ^ n) 0 (PI / 2) (W n).
Proof.
  apply (RInt_correct (V := R_CompleteNormedModule)), ex_RInt_continuous. intros y _.
  apply (ex_derive_continuous (fun x => sin x ^ n)). auto_derive; auto.
Qed.
Lemma ftc (F f : R -> R) a b (v : R) : (forall x : R, is_derive F x (f x)) -> (forall x : R, ex_derive f x) ->
  is_RInt f a b v -> v = F b - F a.
Proof.
  intros D C H. rewrite <- (is_RInt_unique _ _ _ _ H). apply is_RInt_unique, (is_RInt_derive F); auto.
  intros x _. now apply (ex_derive_continuous f).
Qed.
Lemma W_step n : (INR n + 2) * W (S (S n)) - (INR n + 1) * W n = 0.
Proof.
  rewrite (ftc (fun x => - cos x * (sin x * sin x ^ n)) (fun x => (INR n + 2) * sin x ^ S (S n) - (INR n + 1) * sin x ^ n) 0 (PI / 2) (_ - _)).
  - rewrite cos_PI2, sin_0. ring.
  - intros x. auto_derive; auto. generalize (cos2 x). unfold Rsqr. intros C.
    destruct n; [|rewrite !S_INR]; cbn [pred pow INR]; ring [C].
  - intros x. auto_derive; auto.
  - apply (is_RInt_minus (V := R_NormedModule)); apply (is_RInt_scal (V := R_NormedModule)), W_is.
Qed.
Lemma W_falls n : W (S n) <= W n.
Proof.
  generalize PI_RGT_0. intros P. eapply is_RInt_le; [|apply W_is|apply W_is|]. lra.
  intros x I. assert (0 <= sin x) by (apply sin_ge_0; lra). generalize (SIN_bound x) (pow_le _ n H). cbn [pow]. nra.
Qed.
Definition mid n := INR (fact (n + n)) / (INR (fact n) ^ 2 * 4 ^ n).
Lemma mid_pos n : 0 < mid n.
Proof. apply Rdiv_lt_0_compat; [|apply Rmult_lt_0_compat; apply pow_lt]; try apply INR_fact_lt_0. lra. Qed.
Lemma mid_S n : mid (S n) = mid n * (2 * INR n + 1) / (2 * INR n + 2).
Proof.
  unfold mid. replace (S n + S n)%nat with (S (S (n + n))) by lia. rewrite !INR_fact_S, S_INR, plus_INR. cbn [pow].
  generalize (pos_INR n) (INR_fact_neq_0 n). intros. field. repeat split; try apply pow_nonzero; lra.
Qed.
Lemma W_value n : W (n + n) = PI / 2 * mid n /\ W (S (n + n)) = / ((2 * INR n + 1) * mid n).
Proof.
  induction n as [|n [A B]].
  - rewrite (ftc (fun x => x) _ _ _ _) with (3 := W_is (0 + 0)), (ftc (fun x => - cos x) _ _ _ _) with (3 := W_is (S (0 + 0)));
      try (intros x; cbn [Nat.add pow]; auto_derive; auto; ring).
    rewrite cos_PI2, cos_0. unfold mid. cbn. split; field.
  - replace (S n + S n)%nat with (S (S (n + n))) by lia.
    generalize (W_step (n + n)) (W_step (S (n + n))) (pos_INR n) (mid_pos n). rewrite mid_S, !S_INR, plus_INR, A, B. intros E F P Q.
    apply Rminus_diag_uniq in E, F. split.
    + apply Rmult_eq_reg_l with (INR n + INR n + 2); [|lra]. rewrite E. field. lra.
    + apply Rmult_eq_reg_l with (INR n + INR n + 1 + 2); [|lra]. rewrite F. field. lra.
Qed.
Lemma wallis n : PI * INR n * mid n ^ 2 <= 1 <= PI * (INR n + 1 / 2) * mid n ^ 2.
Proof.
  generalize (W_falls (n + n)) (W_falls (S (n + n))) (pos_INR n) (mid_pos n) PI_RGT_0.
  destruct (W_value n) as [-> ->]. replace (S (S (n + n))) with (S n + S n)%nat by lia.
  rewrite (proj1 (W_value _)), mid_S, <- (Rmult_1_l (/ _)). intros A B P Q R.
  apply (Rle_div_l 1) in A; [|nra]. apply (Rle_div_r _ 1) in B; [|nra]. split; [|lra].
  eapply Rle_trans; [|apply B]. apply Rminus_le_0.
  replace (_ - _) with (PI * mid n ^ 2 / (4 * INR n + 4)) by (field; lra). left. apply Rdiv_lt_0_compat; [|lra]. apply Rmult_lt_0_compat; nra.
Qed.

Definition mu n := ln (INR (fact n)) - (INR n + 1 / 2) * ln (INR n) + INR n - ln (2 * PI) / 2.
Definition above x := / (12 * x).
Definition below x := / (12 * x) - / (360 * x ^ 3).

Lemma atanh_bounds y : 0 < y < 1 -> y + y ^ 3 / 3 + y ^ 5 / 5 <= (ln (1 + y) - ln (1 - y)) / 2 <= y + y ^ 3 / (3 * (1 - y * y)).
Proof.
  intros I. set (f x := (ln (1 + x) - ln (1 - x)) / 2 - x).
  assert (Z : f 0 = 0) by (unfold f; rewrite Rplus_0_r, !Rminus_0_r; lra). split.
  - enough (f 0 - 0 ^ 3 / 3 - 0 ^ 5 / 5 <= f y - y ^ 3 / 3 - y ^ 5 / 5) by (unfold f in *; lra).
    apply (rises_by_derive (fun x => f x - x ^ 3 / 3 - x ^ 5 / 5) (fun x => x ^ 6 / (1 - x * x))). lra.
    + intros x J. unfold f. auto_derive. lra. field. nra.
    + intros x J. left. apply Rdiv_lt_0_compat. apply pow_lt; lra. nra.
  - enough (0 ^ 3 / (3 * (1 - 0 * 0)) - f 0 <= y ^ 3 / (3 * (1 - y * y)) - f y) by (unfold f in *; lra).
    apply (rises_by_derive (fun x => x ^ 3 / (3 * (1 - x * x)) - f x) (fun x => x ^ 4 / (3 / 2 * (1 - x * x) ^ 2))). lra.
    + intros x J. unfold f. auto_derive. nra. field. nra.
    + intros x J. left. apply Rdiv_lt_0_compat; [|apply Rmult_lt_0_compat; [lra|]]; apply pow_lt; nra.
Qed.
Lemma mu_step n : 1 <= INR n -> below (INR n) - below (INR (S n)) <= mu n - mu (S n) <= above (INR n) - above (INR (S n)).
Proof.
  unfold mu. rewrite INR_fact_S, S_INR. set (x := INR n). intros H. rewrite (ln_mult (x + 1)) by (try apply INR_fact_lt_0; lra).
  destruct (atanh_bounds (/ (2 * x + 1))) as [A B].
  { split. apply Rinv_0_lt_compat; lra. rewrite <- Rinv_1 at 2. apply Rinv_lt_contravar; lra. }
  replace (ln (1 + _) - _) with (ln (x + 1) - ln x) in A, B.
  2: { replace (1 + / _) with ((x + 1) / (x + 1 / 2)) by (field; lra). replace (1 - / _) with (x / (x + 1 / 2)) by (field; lra).
       rewrite !(ln_div _ (x + 1 / 2)) by lra. ring. }
  apply (Rmult_le_compat_l (2 * x + 1)) in A, B; try lra. split.
  - enough (below x - below (x + 1) + 1 <= (2 * x + 1) * (/ (2 * x + 1) + (/ (2 * x + 1)) ^ 3 / 3 + (/ (2 * x + 1)) ^ 5 / 5)) by lra.
    apply Rminus_le_0. unfold below.
    replace (_ - _) with ((1 + 11 * (x * (x + 1)) + 10 * (x * (x + 1)) ^ 2) / (360 * (x * (x + 1)) ^ 3 * (2 * x + 1) ^ 4)) by (field; lra).
    assert (0 < x * (x + 1)) by nra. left. apply Rdiv_lt_0_compat. nra.
    apply Rmult_lt_0_compat; [apply Rmult_lt_0_compat; [lra|]|]; apply pow_lt; lra.
  - replace (_ * (_ + _ ^ 3 / _)) with (above x - above (x + 1) + 1) in B by (unfold above; field; nra). lra.
Qed.
Lemma mu_steps n j : 1 <= INR n -> below (INR n) - below (INR (j + n)) <= mu n - mu (j + n) <= above (INR n) - above (INR (j + n)).
Proof.
  intros H. induction j; cbn [Nat.add]. lra.
  destruct (mu_step (j + n)); [rewrite plus_INR; generalize (pos_INR j)|]; lra.
Qed.
Lemma error_small x : 1 <= x -> 0 <= below x <= above x /\ above x = / x / 12.
Proof.
  intros H. unfold below, above. assert (0 < x ^ 3) by (apply pow_lt; lra).
  assert (0 < / (360 * x ^ 3)) by (apply Rinv_0_lt_compat; lra).
  assert (/ (360 * x ^ 3) <= / (12 * x)) by (apply Rinv_le_contravar; nra). split. lra. field. lra.
Qed.
Lemma mu_small n : 1 <= INR n -> - / INR n <= mu n <= / INR n.
Proof.
  intros H. generalize (mu_steps n n H) (wallis n) (mid_pos n) PI_RGT_0 (error_small _ H) (error_small (INR (n + n))).
  rewrite plus_INR. intros A [B C] P Q E F. destruct F as [F G]. lra.
  assert (0 < PI * INR n * mid n ^ 2) by (apply Rmult_lt_0_compat; nra).
  assert (K : ln (PI * INR n * mid n ^ 2) = 2 * (mu (n + n) - 2 * mu n)).
  { unfold mu. rewrite plus_INR. replace (INR n + INR n) with (2 * INR n) by ring.
    rewrite !ln_mult, ln_pow by nra. unfold mid. generalize (INR_fact_lt_0 n) (INR_fact_lt_0 (n + n)). intros.
    assert (0 < 4 ^ n) by (apply pow_lt; lra). assert (0 < INR (fact n) ^ 2) by nra.
    rewrite ln_div, ln_mult, !ln_pow by nra. replace (ln 4) with (ln 2 + ln 2) by (rewrite <- ln_mult by lra; f_equal; ring).
    cbn [INR]. field. }
  apply ln_le in B; auto. rewrite ln_1 in B. assert (0 < / INR n) by (apply Rinv_0_lt_compat; lra).
  assert (D : ln 1 <= ln (PI * INR n * mid n ^ 2 * exp (/ INR n / 2))).
  { apply ln_le. lra. eapply Rle_trans; [|apply Rmult_le_compat_l, exp_ineq1_le; lra]. eapply Rle_trans. apply C. right. field. lra. }
  rewrite ln_1, ln_mult, ln_exp in D by (auto using exp_pos).
  replace (/ (INR n + INR n)) with (/ INR n / 2) in G by (field; lra). lra.
Qed.

Theorem stirling n : 1 <= INR n -> below (INR n) <= mu n <= above (INR n).
Proof.
  intros H. assert (K : forall e, 0 < e -> below (INR n) <= mu n + e /\ mu n <= above (INR n) + e).
  { intros e E. destruct (archimed_cor1 (e / 2)) as (j & A & B). lra. apply lt_0_INR in B.
    assert (J : 1 <= INR (j + n)) by (rewrite plus_INR; lra).
    assert (/ INR (j + n) <= / INR j) by (apply Rinv_le_contravar; rewrite ?plus_INR; lra).
    generalize (mu_steps n j H) (mu_small _ J) (error_small _ J). lra. }
  split; apply le_epsilon; intros e E; now apply K.
Qed.
