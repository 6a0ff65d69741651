(* Recurrences for the evaluators (in place of Facts 13 to 15), the window, and the piece that starts at 0. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Calc Binom Chain Stirling Envelope Pieces Reduce.
Open Scope R_scope.

Lemma cst_0 b : cst 0 b = INR b + 1.
Proof. unfold cst. cbn [Nat.add]. rewrite factS. cbn [fact INR]. field. apply INR_fact_neq_0. Qed.
Lemma up_last a p : up a 0 p = p * dens a 0 p / (INR a + 1).
Proof.
  generalize (pos_INR a). intros. transitivity (p ^ S a); [|unfold dens; rewrite cst_sym, cst_0; cbn [pow]; field; lra].
  revert p. apply (same _ _ (dens a 0) 0). apply fact1. 2: rewrite up_0; cbn; ring.
  intros x. eapply derive_eq. apply (is_derive_pow (fun x => x)). auto_derive; auto. unfold dens. rewrite cst_sym, cst_0, S_INR. cbn. ring.
Qed.
Lemma up_next a b p : up a (S b) p = up (S a) b p + p * dens a (S b) p / (INR a + 1).
Proof.
  unfold up, cdf. replace (a + S b)%nat with (S a + b)%nat by lia. cbn [sum_f_R0]. rewrite choose_cst, cst_shift.
  replace (S (S a + b) - S a)%nat with (S b) by lia. unfold dens. cbn [pow]. generalize (pos_INR a) (pos_INR b). intros. field. lra.
Qed.
Lemma slope_below k p : 0 < p < 1 / 2 -> slope k p < INR k.
Proof.
  intros I. assert (A : p * dens k k p / (INR k + 1) <= T k p).
  { unfold T. generalize k at 2 5. intros [|b]; [rewrite up_last|rewrite up_next; generalize (up_range (S k) b p)]; lra. }
  generalize (T_pos k p I) (pos_INR k). intros P K. apply Rle_div_l in A; [|lra].
  assert (p * dens k k p / T k p <= INR k + 1) by (apply Rle_div_l; lra).
  assert (/ 1 < / (1 - 2 * p)) by (apply Rinv_lt_contravar; lra). unfold slope. lra.
Qed.
Lemma up_leading a b v p : 0 < v -> 0 < p < 1 -> up a b p <= law (cst a b * v ^ S a / (INR a + 1)) (INR a + 1) v p.
Proof.
  intros V I. generalize (pos_INR a) (cst_pos a b). intros A C.
  replace (law _ _ _ _) with (cst a b / (INR a + 1) * p ^ S a).
  2: { unfold law. rewrite <- !Rpower_pow, S_INR by lra. unfold Rpower.
       replace (_ * ln p) with ((INR a + 1) * ln v + (INR a + 1) * (ln p - ln v)) by ring. rewrite exp_plus. field. lra. }
  set (f y := cst a b / (INR a + 1) * y ^ S a - up a b y). enough (f 0 <= f p) by (unfold f in *; rewrite up_0 in *; cbn [pow] in *; lra).
  apply (rises f (fun y => cst a b * y ^ a * (1 - (1 - y) ^ b))). lra.
  - intros y _. eapply derive_eq. apply dminus; [|apply fact1]. apply is_derive_scal, (is_derive_pow (fun x => x)). auto_derive; auto.
    unfold dens. rewrite S_INR. cbn [pred]. field. lra.
  - intros y Y. assert (0 < y ^ a) by (apply pow_lt; lra). assert ((1 - y) ^ b <= 1 ^ b) by (apply pow_incr; lra).
    rewrite pow1 in *. apply Rmult_le_pos; nra.
Qed.
Theorem first_test k j sigma E c s x v p : caps (k + j) sigma -> 0 <= c -> E <= law c s x p -> 0 < p <= v -> v < 1 / 2 -> INR k <= s ->
  law (sigma * c) s x v + g (k + j) v / g k v * g k v <= g k v -> E * sigma + (1 - E) * g (k + j) p <= g k p.
Proof.
  intros C c0 HE I J K H. assert (P : 0 < p < 1 / 2) by lra. assert (V : 0 < v < 1 / 2) by lra.
  apply (ratio_test k j sigma E c s x p v); auto; try lra. intros y [->| ->]; auto.
  revert H. generalize (g (k + j) v / g k v). intros r H.
  generalize (below_tangent _ _ p v (g_bowed k) P V) (slope_below k p P) (ln_le p v ltac:(lra) ltac:(lra))
    (g_pos k p P) (g_pos k v V) (C p P) (g_pos (k + j) p P). set (z := ln v - ln p). intros A B D G1 G2 S1 S2.
  assert (F : exp (slope k p * z) <= exp (s * z)) by (apply exp_le; unfold z; nra).
  assert (W : law (sigma * c) s x v = law (sigma * c) s x p * exp (s * z)).
  { unfold law, z. rewrite !Rmult_assoc, <- exp_plus. do 3 f_equal. ring. }
  assert (0 <= law (sigma * c) s x v) by (apply Rmult_le_pos; [nra|left; apply exp_pos]).
  assert (0 <= 1 - r) by nra. assert (g k v <= g k p * exp (s * z)) by nra.
  apply Rmult_le_reg_r with (1 := exp_pos (s * z)). nra.
Qed.

Lemma Pass_9 t p a b : t < 1 / 2 -> INR a <= t * INR (S (a + b)) < INR a + 1 -> Pass Lemma9 t p (S (a + b)) = up a b p - up b a p.
Proof.
  intros Ht H. transitivity (up a b p + up a b (1 - p) - 1); [|rewrite up_sym; ring]. rewrite <- !(Pass_8 t) by auto.
  assert (N0 : 0 < INR (S (a + b))) by (apply lt_0_INR; lia). revert N0. generalize (S (a + b)). intros N N0. cbn [Pass].
  enough (mean p N (fun X => less (t * INR N) X * less X ((1 - t) * INR N)) + mean p N (fun _ => 1) =
    mean p N (fun X => less (t * INR N) X) + mean (1 - p) N (fun X => less (t * INR N) X)) by (rewrite mean_const in *; lra).
  unfold mean at 4. rewrite <- sum_f_R0_skip. unfold mean. rewrite <- !plus_sum. apply sum_eq. intros i I.
  rewrite <- pascal_step1, minus_INR by auto. replace (N - (N - i))%nat with i by lia. replace (1 - (1 - p)) with p by ring.
  assert (t * INR N < (1 - t) * INR N) by nra. unfold less. repeat destruct Rlt_dec; lra.
Qed.
Theorem window_bowed a j (b := (a + S j)%nat) :
  bowed (fun p => up a b p - up b a p) (fun p => (p * dens a b p - p * dens b a p) / (up a b p - up b a p)).
Proof.
  set (r p := (p / (1 - p)) ^ S j).
  assert (R : forall p, 0 < p < 1 / 2 -> 0 < r p < 1 /\ dens b a p = dens a b p * r p).
  { intros p I. assert (0 < p / (1 - p) < 1) by (split; [apply Rdiv_lt_0_compat|apply Rlt_div_l]; lra). repeat split.
    apply pow_lt; lra. apply pow_lt_1_compat; [lra|lia]. unfold dens, r, b, Rdiv. rewrite cst_sym, !pow_add, Rpow_mult_distr, pow_inv.
    field. apply pow_nonzero. lra. }
  apply (bowed_primitive _ (fun p => dens a b p - dens b a p) (fun p => p * dens a b p - p * dens b a p)
    (Derive (fun p => p * dens a b p - p * dens b a p)) (fun p => INR a + 1 + INR b - (INR b - INR (S j) + INR (S j) * / (1 - r p)) * / (1 - p))).
  - split.
    + intros p I. assert (J : 0 < p < 1) by lra. destruct (R p I) as [A B]. generalize (dens_pos a b p J). intros D. split.
      rewrite B. assert (0 < p * dens a b p) by nra. nra.
      eapply derive_eq. apply dminus; (apply (Derive.is_derive_mult (fun p => p)); [auto_derive; auto|now apply dens_derive]).
      cbv beta. rewrite B. replace (INR b) with (INR a + INR (S j)) by (unfold b; now rewrite plus_INR). field. lra.
    + intros p v A B C. destruct (R p ltac:(lra)) as [P _], (R v ltac:(lra)) as [V _].
      assert (F : / (1 - p) <= / (1 - v)) by (apply Rinv_le_contravar; lra). assert (0 < / (1 - p)) by (apply Rinv_0_lt_compat; lra).
      assert (r p <= r v) by (apply pow_incr; unfold Rdiv; nra).
      assert (/ (1 - r p) <= / (1 - r v)) by (apply Rinv_le_contravar; lra). assert (0 < / (1 - r p)) by (apply Rinv_0_lt_compat; lra).
      replace (INR b - _) with (INR a) by (unfold b; rewrite plus_INR; ring). generalize (pos_INR a) (pos_INR (S j)). intros.
      apply Rplus_le_compat_l, Ropp_le_contravar, Rmult_le_compat; nra.
  - rewrite !up_0. ring.
  - ring.
  - intros p. apply dminus; apply fact1.
  - intros p. apply Derive_correct. unfold dens. auto_derive; auto.
  - intros; ring.
Qed.

Lemma moment_gt a b p r : 0 < p < 1 -> 0 < moment a b p r.
Proof.
  intros I. apply RInt_gt_0. lra. intros y Y. apply Rmult_lt_0_compat. apply pow_lt; lra. apply dens_pos; lra.
  intros y _. apply (ex_derive_continuous (fun y => (p - y) ^ r * dens a b y)). unfold dens. auto_derive; auto.
Qed.

(* T_K near 1/2. *)
Section Centre.
Variables (K : nat) (p : R).
Hypothesis I : 0 < p < 1 / 2.
Let J s : R := RInt (fun y => ((1 - 2 * y) ^ 2) ^ s * dens K K y) p (1 / 2).
Let J_is s : is_RInt (fun y => ((1 - 2 * y) ^ 2) ^ s * dens K K y) p (1 / 2) (J s).
Proof.
  apply (RInt_correct (V := R_CompleteNormedModule)), ex_RInt_continuous. intros y _.
  apply (ex_derive_continuous (fun y => ((1 - 2 * y) ^ 2) ^ s * dens K K y)). unfold dens. auto_derive; auto.
Qed.
Let x := 1 - 2 * p.
Let f := p * (1 - p) * dens K K p.
Let scale_pos s : 0 < x * (x ^ 2) ^ s * f.
Proof. generalize (dens_pos K K p). intros. apply Rmult_lt_0_compat; apply Rmult_lt_0_compat; try apply pow_lt; unfold x; nra. Qed.
Definition inner s := J s / (x * (x ^ 2) ^ s * f).
Lemma inner_J s : J s = inner s * (x * (x ^ 2) ^ s * f).
Proof. unfold inner. generalize (scale_pos s). generalize (x * (x ^ 2) ^ s * f). intros. field. lra. Qed.
Theorem inner_T : T K p = 1 / 2 - x * f * inner 0.
Proof.
  generalize (inner_J 0). rewrite (ftc (T K) _ _ _ _) with (3 := J_is 0), T_half. cbn [pow]. lra.
  - intros y. eapply derive_eq. apply fact1. ring.
  - intros y. unfold dens. auto_derive; auto.
Qed.
Theorem inner_rec s : (2 * INR s + 1) * inner s = 2 + (2 * INR s + 2 * INR K + 3) * x ^ 2 * inner (S s).
Proof.
  apply Rmult_eq_reg_r with (x * (x ^ 2) ^ s * f); [|apply Rgt_not_eq, scale_pos].
  enough (E : (2 * INR s + 2 * INR K + 3) * J (S s) - (2 * INR s + 1) * J s = - 2 * (x * (x ^ 2) ^ s * f)).
  { rewrite !inner_J in E. change ((x ^ 2) ^ S s) with (x ^ 2 * (x ^ 2) ^ s) in E. lra. }
  rewrite (ftc (fun y => 2 * (1 - 2 * y) * ((1 - 2 * y) ^ 2) ^ s * (cst K K * y ^ S K * (1 - y) ^ S K))
    (fun y => (2 * INR s + 2 * INR K + 3) * (((1 - 2 * y) ^ 2) ^ S s * dens K K y) - (2 * INR s + 1) * (((1 - 2 * y) ^ 2) ^ s * dens K K y)) p (1 / 2) (_ - _)).
  - unfold x, f, dens. cbn [pow]. field.
  - intros y. eapply derive_eq. apply (Derive.is_derive_mult (fun y => 2 * (1 - 2 * y) * ((1 - 2 * y) ^ 2) ^ s)); [|apply term_derive]. auto_derive; auto.
    unfold dens, Rminus. rewrite !S_INR. destruct s; cbn [pred pow]; [cbn [INR]|]; ring.
  - intros y. unfold dens. auto_derive; auto.
  - apply (is_RInt_minus (V := R_NormedModule)); apply (is_RInt_scal (V := R_NormedModule)), J_is.
Qed.
Theorem inner_falls s : 0 <= inner (S s) <= inner s.
Proof.
  assert (P : forall y, p < y < 1 / 2 -> 0 <= ((1 - 2 * y) ^ 2) ^ s * dens K K y).
  { intros y Y. apply Rmult_le_pos. apply pow_le; nra. left; apply dens_pos; lra. }
  assert (A : 0 <= J (S s) <= x ^ 2 * J s).
  { assert (O : p <= 1 / 2) by lra. split.
    - apply (is_RInt_ge_0 _ p (1 / 2) _ O (J_is (S s))). intros y Y.
      rewrite <- (tech_pow_Rmult _ s), Rmult_assoc. apply Rmult_le_pos; auto. nra.
    - apply (is_RInt_le _ _ p (1 / 2) _ _ O (J_is (S s)) (is_RInt_scal _ _ _ (x ^ 2) _ (J_is s))). intros y Y.
      rewrite <- (tech_pow_Rmult _ s), Rmult_assoc. apply Rmult_le_compat_r; auto. unfold x. nra. }
  rewrite !inner_J in A. generalize (scale_pos (S s)). rewrite <- (tech_pow_Rmult _ s) in *. intros Q.
  split; apply Rmult_le_reg_r with (1 := Q); lra.
Qed.
End Centre.
