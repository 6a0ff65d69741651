(* From inequalities between real numbers to the statement: Facts 8 (as chains), 9 and 10. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Facts Chain Stirling.
Open Scope R_scope.

(* The density in Stirling's form, and its greatest height. *)
Theorem front_log a b p : 0 < p < 1 -> let A := INR (S a) in let B := INR (S b) in let M := A + B in
  ln (p * (1 - p) * density a b p) = ln (A * B / (2 * PI * M)) / 2 + (mu (S a + S b) - mu (S a) - mu (S b))
                                  + A * ln (p * M / A) + B * ln ((1 - p) * M / B).
Proof.
  intros I. cbv zeta. unfold mu, density, beta_const. replace (fact (S a + S b)) with (fact (S (S (a + b)))) by (f_equal; lia).
  rewrite (INR_fact_S (S _)), (INR_fact_S a), (INR_fact_S b), !plus_INR, !S_INR, plus_INR.
  generalize (pos_INR a) (pos_INR b) (INR_fact_lt_0 a) (INR_fact_lt_0 b) (INR_fact_lt_0 (S (a + b))) PI_RGT_0. intros.
  replace (INR a + INR b + 1 + 1) with (INR a + 1 + (INR b + 1)) by ring.
  assert (POS : forall x y, 0 < x -> 0 < y -> 0 < x / y) by apply Rdiv_lt_0_compat.
  repeat (rewrite ?ln_div, ?ln_mult, ?ln_pow by (repeat first [lra|apply pow_lt|apply POS|apply Rmult_lt_0_compat])). field.
Qed.
Theorem front_max a b p : 0 < p < 1 -> let A := INR (S a) in let B := INR (S b) in
  p * (1 - p) * density a b p <= sqrt (A * B / (2 * PI * (A + B))).
Proof.
  intros I A B. generalize (front_log a b p I) (density_pos a b p I) PI_RGT_0. cbv zeta. fold A B. intros E D P.
  assert (A1 : 1 <= A) by (unfold A; rewrite S_INR; generalize (pos_INR a); lra).
  assert (B1 : 1 <= B) by (unfold B; rewrite S_INR; generalize (pos_INR b); lra).
  rewrite <- Rpower_sqrt by (apply Rdiv_lt_0_compat; nra). rewrite <- (exp_ln (_ * density a b p)) by (apply Rmult_lt_0_compat; nra).
  apply exp_le. rewrite E.
  assert (G : forall x y, 0 < x -> 0 < y -> y * ln (x / y) <= x - y).
  { intros x y X Y. generalize (exp_ineq1_le (ln (x / y))). rewrite exp_ln by now apply Rdiv_lt_0_compat.
    intros H. apply Rle_div_r in H; lra. }
  assert (F : forall x, 1 <= x <= A + B -> above (A + B) / 2 <= below x).
  { intros x X. unfold above, below. assert (/ (12 * (A + B)) <= / (12 * x)) by (apply Rinv_le_contravar; lra).
    assert (/ (360 * x ^ 3) <= / (24 * x)) by (apply Rinv_le_contravar; nra).
    replace (/ (24 * x)) with (/ (12 * x) / 2) in * by (field; lra). lra. }
  generalize (G (p * (A + B)) A ltac:(nra) ltac:(lra)) (G ((1 - p) * (A + B)) B ltac:(nra) ltac:(lra))
    (stirling _ A1) (stirling _ B1) (stirling (S a + S b)) (F A) (F B). rewrite plus_INR. fold A B. lra.
Qed.

(* One check at N = a+b+1, with S inflated by kappa, serves every N + i + j with i = t (i+j). *)
Definition kappa a b t := let M := INR (S a) + INR (S b) in
  sqrt ((M * t * (1 - t) + Rmax 0 ((INR (S a) - t * M) * (1 - 2 * t))) / (2 * PI)) / (t * (1 - t) * density a b t).
Theorem chain_bound a b i j t p : 0 < t < 1 -> INR i = t * (INR i + INR j) -> 0 <= p <= 1 ->
  let M := INR (S a) + INR (S b) in
  Ibeta (a + i) (b + j) p <= sqrt ((M + INR i + INR j) / M) * (kappa a b t * Ibeta a b p).
Proof.
  intros Ht E I M. eapply Rle_trans. now apply (chain a b i j t).
  rewrite <- Rmult_assoc. apply Rmult_le_compat_r. now apply Ibeta_range.
  generalize (density_pos a b t Ht) PI_RGT_0 (pos_INR a) (pos_INR b) (pos_INR i) (pos_INR j). intros D P Pa Pb Pi Pj.
  assert (M0 : 0 < M) by (unfold M; rewrite !S_INR; lra).
  assert (Q : 0 < t * (1 - t) * density a b t) by (apply Rmult_lt_0_compat; nra).
  apply Rmult_le_reg_r with (1 := Q). unfold kappa. fold M. set (c := Rmax _ _).
  replace (_ / density a b t * _) with (t * (1 - t) * density (a + i) (b + j) t) by (field; lra).
  eapply Rle_trans. apply (front_max _ _ _ Ht). set (d := INR (S a) - t * M) in c.
  set (X := (M + _ + _) / M). set (Y := (_ + c) / _).
  replace (_ * (t * (1 - t) * density a b t)) with (sqrt X * sqrt Y) by (field; lra).
  rewrite <- sqrt_mult_alt by (apply Rle_div_r; lra). apply sqrt_le_1_alt. set (M' := M + INR i + INR j) in *.
  replace (INR (S (a + i))) with (t * M' + d) by (unfold d, M'; rewrite !S_INR, plus_INR; lra).
  replace (INR (S (b + j))) with ((1 - t) * M' - d) by (unfold d, M', M; rewrite !S_INR, plus_INR; lra).
  assert (M <= M') by (unfold M'; lra). apply Rminus_le_0. unfold X, Y.
  replace (_ - _ / (2 * PI * _)) with ((c - d * (1 - 2 * t) + c * ((M' - M) / M) + d * d / M') / (2 * PI)) by (field; lra).
  assert (0 <= c) by apply Rmax_l. assert (d * (1 - 2 * t) <= c) by apply Rmax_r.
  assert (0 <= (M' - M) / M) by (apply Rle_div_r; lra). assert (0 <= d * d / M') by (apply Rle_div_r; nra).
  apply Rle_div_r; nra.
Qed.

Theorem chain_holds k K h a b i j t s e : 0 < t < 1 -> (k <= K)%nat -> (a + b = K + K)%nat -> (i + j = h + h)%nat ->
  INR a <= t * INR (odd K) < INR a + 1 -> INR i = t * (INR i + INR j) ->
  sigma_le K s -> s <= g k e -> 0 < e < 1 / 2 ->
  (forall p, 0 < p < e -> let E := kappa a b t * Ibeta a b p in E * s + (1 - E) * g K p <= g k p) ->
  Holds Lemma9 (odd k) t (odd (h + K)).
Proof.
  intros Ht HK AB IJ F E C H He B. apply Holds_9_of_half.
  generalize (pos_INR K) (pos_INR h). intros PK Ph.
  set (r := sqrt (INR (h + K) + 1) / sqrt (INR K + 1)).
  assert (S0 : 0 < sqrt (INR K + 1)) by (apply sqrt_lt_R0; lra).
  assert (S1 : sqrt (INR K + 1) <= sqrt (INR (h + K) + 1)) by (apply sqrt_le_1_alt; rewrite plus_INR; lra).
  assert (R1 : 1 <= r) by (apply (Rle_div_r 1); lra).
  assert (s0 : 0 < s) by (eapply Rlt_le_trans; [apply (g_bowed K)|apply (C e)]; lra).
  assert (SR : 0 < s / r <= s) by (split; [apply Rdiv_lt_0_compat|apply Rle_div_l]; nra).
  apply (holds_on_half _ _ _ _ (s / r) e); auto; try lia; try lra.
  { intros p I. eapply Rle_trans. apply (sigma_falls K h s C p I). right. unfold r. field. lra. }
  intros p I. assert (J : 0 <= p <= 1) by lra. specialize (B p I). cbv zeta in B.
  generalize (chain_bound a b i j t p Ht E J) (Pass_range Lemma9 t p (odd (h + K)) J) (Pass_9_le_8 t p (odd (h + K)) J).
  cbv zeta. apply (f_equal INR) in AB as AB'. apply (f_equal INR) in IJ as IJ'. rewrite S_INR, plus_INR in F. rewrite !plus_INR in AB'. rewrite !plus_INR in IJ'.
  replace (sqrt (_ / _)) with r.
  2: { unfold r. rewrite <- sqrt_div_alt, !S_INR, plus_INR by lra. f_equal.
       replace (INR a) with (INR K + INR K - INR b) by lra. replace (INR i) with (INR h + INR h - INR j) by lra. field. lra. }
  replace (Pass Lemma8 t p _) with (Ibeta (a + i) (b + j) p).
  2: { rewrite <- (Pass_8_Ibeta t). f_equal; lia. rewrite S_INR, !plus_INR. nra. }
  set (Q := Pass _ _ _ _). set (U := kappa a b t * _) in *. intros X Y Z.
  assert (G : g (h + K) p <= g K p). { generalize (L_falls K (h + K) p ltac:(lia) J). rewrite !L_g by lra. nra. }
  assert (G0 : 0 < g K p) by (apply (g_bowed K); lra). assert (G1 : g K p <= s) by (apply C; lra).
  eapply Rle_trans; [|apply B]. assert ((1 - Q) * g (h + K) p <= (1 - Q) * g K p) by nra.
  destruct (Rle_dec Q U). assert (Q * (s / r) <= Q * s) by nra. assert (Q * (s - g K p) <= U * (s - g K p)) by nra. lra.
  assert (Q * (s / r) <= U * s); [|nra]. replace (U * s) with (r * U * (s / r)) by (field; lra). apply Rmult_le_compat_r; lra.
Qed.
