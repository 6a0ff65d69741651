(* Fact 6 on a compact interval, with no Student's law: sigma_N sqrt(N+1) decreases. *)
From Coq Require Import Reals Lra Lia Psatz.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Calculus Beta.
Open Scope R_scope.

Section Step.
Variable K : nat.
Let k := INR K.
Let k0 : 0 <= k. Proof. apply pos_INR. Qed.
(* x = 1-2p at N+2 is matched with X x at N. *)
Let w x := sqrt (k + 1 + x * x).
Let X x := x * sqrt (k + 2) / w x.
Let w_pos x : 0 < w x. Proof. apply sqrt_lt_R0. nra. Qed.
Let w_sq x : w x * w x = k + 1 + x * x. Proof. apply sqrt_sqrt. nra. Qed.
Let v := sqrt (k + 2).
Let v_pos : 0 < v. Proof. apply sqrt_lt_R0. lra. Qed.
Let v_sq : v * v = k + 2. Proof. apply sqrt_sqrt. lra. Qed.
Let ratio x := (1 - x * x) * w x ^ (2 * K + 3).
Let level := 2 * v * (k + 1) ^ (K + 2) / (2 * k + 3).

Let w_derive (x : R) : is_derive w x (x / w x).
Proof. unfold w. auto_derive. nra. fold (w x). field. apply Rgt_not_eq, w_pos. Qed.
Let X_derive (x : R) : is_derive X x (v * (k + 1) / w x ^ 3).
Proof.
  generalize (w_pos x). intros W. eapply is_derive_eq. apply (is_derive_div (fun x => x * v)).
  auto_derive; auto. apply w_derive. lra. replace (k + 1) with (w x * w x - x * x) by (rewrite w_sq; ring). field. lra.
Qed.

Let gap x := T K ((1 - X x) / 2) - T (S K) ((1 - x) / 2).
Let scale x := beta_const K K * (2 * k + 3) / (4 * (k + 1)) * ((1 - x * x) / 4) ^ K / w x ^ (2 * K + 3).
Let gap_derive (x : R) : is_derive gap x (scale x * (ratio x - level)).
Proof.
  generalize (w_pos x). intros W. unfold gap, T. auto_derive.
  split; [apply Ibeta_ex_derive|split; [eexists; apply X_derive|split; [apply Ibeta_ex_derive|exact I]]].
  rewrite !Ibeta_Derive, (Derive_eq _ _ _ (X_derive x)). unfold density. rewrite !(Rmult_assoc (beta_const _ _)), <- !Rpow_mult_distr.
  replace ((1 + - x) * / 2 * (1 - (1 + - x) * / 2)) with ((1 - x * x) / 4) by field.
  replace ((1 + - X x) * / 2 * (1 - (1 + - X x) * / 2)) with ((1 - x * x) / 4 * (k + 1) * / (w x * w x)).
  - unfold scale, ratio, level. rewrite beta_const_SS. fold k.
    rewrite (Rpow_mult_distr _ (/ _)), (Rpow_mult_distr _ (k + 1)), pow_inv, !(pow_add _ _ 3), (pow_add _ K 2), pow_sqr.
    cbn [pow]. field. repeat split; try lra. apply pow_nonzero. nra.
  - unfold X. fold v. transitivity ((w x * w x - x * x * (v * v)) / (4 * (w x * w x))); [|field; lra].
    rewrite v_sq, w_sq. field. nra.
Qed.

(* ratio rises and then falls, and it starts above level. *)
Let ratio_derive (x : R) : is_derive ratio x (x * w x ^ (2 * K + 1) * (1 - (2 * k + 5) * x * x)).
Proof.
  generalize (w_pos x). intros W. unfold ratio. eapply is_derive_eq.
  apply (Derive.is_derive_mult (fun x => 1 - x * x)). auto_derive; auto. apply is_derive_pow, w_derive.
  replace (pred (2 * K + 3)) with (S (2 * K + 1)) by lia. rewrite plus_INR, mult_INR.
  replace (2 * K + 3)%nat with (S (S (2 * K + 1))) by lia. cbn [pow INR]. fold k.
  replace k with (w x * w x - x * x - 1) by (rewrite w_sq; ring). field. lra.
Qed.
Let ratio_0 : level <= ratio 0.
Proof.
  unfold level, ratio. rewrite (pow_add _ _ 3), pow_sqr, pow_add.
  replace (w 0 ^ 3) with (w 0 * w 0 * w 0) by ring. generalize (w_sq 0) (w_pos 0). rewrite Rmult_0_r, Rplus_0_r.
  intros E W. rewrite E. apply Rle_div_l. lra.
  assert (2 * v * (k + 1) <= w 0 * (2 * k + 3)).
  { apply Rsqr_incr_0_var; [|nra]. unfold Rsqr.
    replace (_ * (2 * v * _)) with (4 * (v * v) * (k + 1) ^ 2) by ring.
    replace (_ * (w 0 * _)) with (w 0 * w 0 * (2 * k + 3) ^ 2) by ring. rewrite v_sq, E. nra. }
  assert (0 < (k + 1) ^ K * (k + 1)) by (apply Rmult_lt_0_compat; [apply pow_lt|]; lra). nra.
Qed.

Let gap_pos x : 0 <= x <= 1 -> 0 <= gap x.
Proof.
  apply (arch_nonneg gap (fun x => scale x * (ratio x - level))); auto.
  - intros y z A B C N.
    assert (P : forall x, 0 < x < 1 -> 0 < scale x).
    { intros u I. apply Rdiv_lt_0_compat; [|now apply pow_lt]. apply Rmult_lt_0_compat; [|apply pow_lt; nra].
      generalize (beta_const_pos K K). intros. apply Rdiv_lt_0_compat; nra. }
    assert (Y : ratio y < level) by (specialize (P y); nra).
    enough (ratio z <= level) by (specialize (P z); nra).
    destruct (Rle_dec (ratio z) level) as [|Z]; auto. enough (0 <= ratio y - level) by lra.
    apply (arch_nonneg (fun x => ratio x - level) (fun x => x * w x ^ (2 * K + 1) * (1 - (2 * k + 5) * x * x)) 0 z); try lra.
    + intros u _. eapply is_derive_eq. apply is_derive_Rminus. apply ratio_derive. apply (is_derive_const level). apply Rminus_0_r.
    + intros r s R1 R2 _ H.
      assert (Q : forall u, 0 < u -> 0 < u * w u ^ (2 * K + 1)) by (intros; apply Rmult_lt_0_compat; auto using pow_lt).
      assert (1 < (2 * k + 5) * r * r) by (specialize (Q r R1); nra).
      assert (r * r < s * s) by nra. assert (1 < (2 * k + 5) * s * s) by nra. specialize (Q s). nra.
  - unfold gap, X, T. replace ((1 - 0 * _ / _) / 2) with (1 / 2) by (unfold Rdiv; ring). rewrite Rminus_0_r.
    generalize (Ibeta_sym K K (1 / 2)) (Ibeta_sym (S K) (S K) (1 / 2)). replace (1 - 1 / 2) with (1 / 2) by field. lra.
  - unfold gap, X, T, w. replace (k + 1 + 1 * 1) with (k + 2) by ring. fold v.
    replace ((1 - 1 * v / v) / 2) with 0 by (field; lra). replace ((1 - 1) / 2) with 0 by field. rewrite !Ibeta_0. lra.
Qed.

Theorem sigma_step s : (forall p, 0 < p < 1/2 -> g K p <= s) ->
  forall p, 0 < p < 1/2 -> g (S K) p * sqrt (INR K + 2) <= s * sqrt (INR K + 1).
Proof.
  intros H p I. fold k v. set (x := 1 - 2 * p). assert (Ix : 0 < x < 1) by (unfold x; lra).
  generalize (w_pos x) (w_sq x). intros W W2. set (u := sqrt (k + 1)).
  assert (U : 0 < u) by (apply sqrt_lt_R0; lra). assert (U2 : u * u = k + 1) by (apply sqrt_sqrt; lra).
  assert (XV : x * v < w x).
  { apply Rsqr_incrst_0; try nra. unfold Rsqr. replace (x * v * (x * v)) with (x * x * (v * v)) by ring.
    rewrite v_sq, W2. assert (x * x < 1) by nra. nra. }
  assert (IX : 0 < X x < 1) by (unfold X; fold v; split; [apply Rdiv_lt_0_compat|apply Rlt_div_l]; nra).
  assert (J : 0 < (1 - X x) / 2 < 1/2) by lra.
  assert (G : 0 <= gap x) by (apply gap_pos; lra). unfold gap in G.
  replace ((1 - x) / 2) with p in G by (unfold x; field).
  eapply Rle_trans; [|apply Rmult_le_compat_r, (H _ J); lra].
  assert (P : 0 < T (S K) p) by now apply (proj1 (Ibeta_bowed _ _)).
  unfold g. set (A := T K _) in *. set (B := T (S K) p) in *.
  replace (_ * v) with (2 * x * v * (B * / (1 - x))) by (unfold x; field; lra).
  replace (_ * u) with (2 * x * v * (A * (u / (w x - x * v)))) by (unfold X; fold v; field; lra).
  apply Rmult_le_compat_l. nra. apply Rmult_le_compat; try lra. left; apply Rinv_0_lt_compat; lra.
  apply Rle_div_r. lra. rewrite Rmult_comm. apply Rle_div_l. lra.
  (* w - u <= x (v - u), as w is convex *)
  assert (w x <= (1 - x) * u + x * v); [|lra].
  apply Rsqr_incr_0_var; [|nra]. unfold Rsqr. rewrite W2. assert (u <= v) by nra. assert (u * u <= u * v) by nra.
  replace (_ * (_ + x * v)) with ((1 - x) ^ 2 * (u * u) + 2 * (x * (1 - x)) * (u * v) + x * x * (v * v)) by ring.
  assert (0 < x * (1 - x)) by nra. rewrite v_sq, U2 in *. nra.
Qed.
End Step.

Theorem sigma_falls K j s : (forall p, 0 < p < 1/2 -> g K p <= s) ->
  forall p, 0 < p < 1/2 -> g (j + K) p <= s * sqrt (INR K + 1) / sqrt (INR (j + K) + 1).
Proof.
  assert (P : forall n, 0 < sqrt (INR n + 1)) by (intros n; apply sqrt_lt_R0; generalize (pos_INR n); lra).
  intros H. induction j; intros p I; cbn [Nat.add]; apply (proj1 (Rle_div_r _ _ _ (P _))).
  - apply Rmult_le_compat_r; auto. now left.
  - rewrite S_INR, Rplus_assoc. eapply Rle_trans. now apply (sigma_step _ _ IHj).
    right. field. apply Rgt_not_eq, P.
Qed.
