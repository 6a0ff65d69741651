(** Facts 4 and 5: the concave envelope. It lies below every line that is above L, and above every
    chord of L. That is all that is needed, so it is never computed. *)
From Coq Require Import Reals Lra Lia.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Spec Calculus Bowed Beta Vote.
Open Scope R_scope.
Set Bullet Behavior "Strict Subproofs".

(** s is an upper bound on sigma_N, the supremum of g_N, where N = 2K+1. *)
Definition sigma_le K s := forall p, 0 < p < 1 / 2 -> g K p <= s.

Lemma sigma_le_pos K s : sigma_le K s -> 0 < s.
Proof. intros Hs. apply Rlt_le_trans with (g K (1 / 4)); [apply g_pos|apply Hs]; lra. Qed.

Lemma sigma_le_trans k K s s' : sigma_le k s -> (k <= K)%nat -> s <= s' -> sigma_le K s'.
Proof.
  intros Hs HkK Hle p Hp. specialize (Hs p Hp). pose proof (g_falls k K p HkK ltac:(lra)). lra.
Qed.

(** * The envelope as an infimum *)

(** By symmetry, a rising line that is above L on [0,1/2] is above it on [0,1]. *)
Lemma line_majorant K c s : 0 <= s -> (forall y, 0 <= y <= 1 / 2 -> L y (odd K) <= c + s * y) ->
  majorant (odd K) (fun y => c + s * y).
Proof.
  intros Hs Habove. split.
  - intros x y r _ _ _. lra.
  - intros y Hy. destruct (Rle_dec y (1 / 2)) as [Hleft|Hright].
    + apply Habove. lra.
    + rewrite <- L_sym. specialize (Habove (1 - y)). nra.
Qed.

Lemma half_majorant K : majorant (odd K) (fun y => 1 / 2 + 0 * y).
Proof.
  apply line_majorant; [lra|]. intros y Hy. rewrite L_T. pose proof (T_range K y Hy). nra.
Qed.

(** The infimum is finite, as it lies between L and 1/2. *)
Lemma Lhat_spec K p : 0 <= p <= 1 ->
  (forall h, majorant (odd K) h -> Lhat p (odd K) <= h p) /\
  (forall c, (forall h, majorant (odd K) h -> c <= h p) -> c <= Lhat p (odd K)).
Proof.
  intros Hp. unfold Lhat. set (values y := exists h, _).
  destruct (Glb_Rbar_correct values) as [Hbound Hgreatest].
  assert (Hge : forall c, (forall h, majorant (odd K) h -> c <= h p) ->
    Rbar_le c (Glb_Rbar values)).
  { intros c Hc. apply Hgreatest. intros y (h & Hh & ->). now apply Hc. }
  assert (Hle : forall h, majorant (odd K) h -> Rbar_le (Glb_Rbar values) (h p)).
  { intros h Hh. apply Hbound. now exists h. }
  pose proof (Hle _ (half_majorant K)) as Hhalf.
  pose proof (Hge (L p (odd K)) (fun h Hh => proj2 Hh p Hp)) as HL.
  now destruct (Glb_Rbar values).
Qed.

Lemma Lhat_le K h p : majorant (odd K) h -> 0 <= p <= 1 -> Lhat p (odd K) <= h p.
Proof. intros Hh Hp. now apply Lhat_spec. Qed.

Lemma Lhat_ge K c p : 0 <= p <= 1 -> (forall h, majorant (odd K) h -> c <= h p) ->
  c <= Lhat p (odd K).
Proof. intros Hp. now apply Lhat_spec. Qed.

Lemma L_le_Lhat K p : 0 <= p <= 1 -> L p (odd K) <= Lhat p (odd K).
Proof. intros Hp. apply Lhat_ge; [exact Hp|]. intros h [_ Habove]. now apply Habove. Qed.

Lemma Lhat_majorant K : majorant (odd K) (fun p => Lhat p (odd K)).
Proof.
  split; [|apply L_le_Lhat]. intros x y s Hx Hy Hs. apply Lhat_ge; [nra|]. intros h Hh.
  pose proof (Lhat_le K h x Hh Hx). pose proof (Lhat_le K h y Hh Hy).
  pose proof (proj1 Hh x y s Hx Hy Hs). nra.
Qed.

Lemma Lhat_falls k K p : (k <= K)%nat -> 0 <= p <= 1 -> Lhat p (odd K) <= Lhat p (odd k).
Proof.
  intros HkK. apply (Lhat_le K (fun y => Lhat y (odd k))). split; [apply Lhat_majorant|].
  intros x Hx. eapply Rle_trans; [now apply (L_falls k)|now apply L_le_Lhat].
Qed.

Lemma Lhat_sym K p : 0 <= p <= 1 -> Lhat (1 - p) (odd K) <= Lhat p (odd K).
Proof.
  intros Hp. replace p with (1 - (1 - p)) at 2 by ring.
  apply (Lhat_le K (fun y => Lhat (1 - y) (odd K))); [split|lra].
  - intros x y s Hx Hy Hs.
    replace (1 - (_ + _)) with ((1 - s) * (1 - x) + s * (1 - y)) by ring.
    apply (proj1 (Lhat_majorant K)); lra.
  - intros x Hx. rewrite <- L_sym. apply L_le_Lhat. lra.
Qed.

Lemma Lhat_mirror K p : 0 <= p <= 1 -> Lhat (1 - p) (odd K) = Lhat p (odd K).
Proof.
  intros Hp. apply Rle_antisym; [now apply Lhat_sym|].
  replace p with (1 - (1 - p)) at 1 by ring. apply Lhat_sym. lra.
Qed.

Lemma Lhat_half K : Lhat (1 / 2) (odd K) <= 1 / 2.
Proof. pose proof (Lhat_le K _ (1 / 2) (half_majorant K)) as Hle. cbv beta in Hle. lra. Qed.

(** * Fact 4 *)

Theorem Lhat_le_line K s p : sigma_le K s -> 0 <= p <= 1 -> Lhat p (odd K) <= p * (1 + s).
Proof.
  intros Hs Hp. pose proof (sigma_le_pos K s Hs) as Hpos.
  replace (p * _) with (0 + (1 + s) * p) by ring.
  apply (Lhat_le K (fun y => 0 + (1 + s) * y)); [|exact Hp]. apply line_majorant; [lra|].
  intros y [[Hy0| <-] Hy]; [destruct Hy as [Hy| ->]|].
  - rewrite L_g by exact Hy0. specialize (Hs y). nra.
  - rewrite L_half. lra.
  - rewrite L_0. lra.
Qed.

Theorem chord_le_Lhat K p r : 0 < p <= r -> r <= 1 -> p * (1 + g K r) <= Lhat p (odd K).
Proof.
  intros Hp Hr.
  assert (Hshare : 0 <= p / r <= 1) by (split; [apply Rle_div_r|apply Rle_div_l]; lra).
  pose proof (L_le_Lhat K 0 ltac:(lra)) as Hat_0. rewrite L_0 in Hat_0.
  pose proof (L_le_Lhat K r ltac:(lra)) as Hat_r. rewrite L_g in Hat_r by lra.
  pose proof (proj1 (Lhat_majorant K) 0 r (p / r) ltac:(lra) ltac:(lra) Hshare) as Hconcave.
  replace (_ * 0 + _) with p in Hconcave by (field; lra). cbv beta in Hconcave.
  replace (p * _) with (p / r * (r * (1 + g K r))) by (field; lra). nra.
Qed.

(** On (0,1/2], L' rises and then falls. *)
Lemma L'_arch k c x y z : 0 < x -> x <= y <= z -> z <= 1 / 2 ->
  c <= L' k x -> c <= L' k z -> c <= L' k y.
Proof.
  intros Hx Hy Hz Hat_x Hat_z. apply Rminus_le_0.
  apply (arch_nonneg (fun y => L' k y - c) (fun y => L'' k y - 0) x z); try lra.
  - intros u _. apply is_derive_Rminus; [apply L'_derive|apply (is_derive_const c)].
  - intros u v Hu Huv Hv.
    destruct (L''_sign k u) as (cu & Hcu & ->); [lra|].
    destruct (L''_sign k v) as (cv & Hcv & ->); [lra|].
    assert (Hbend : bend k v <= bend k u).
    { apply Rplus_le_compat_r, Rmult_le_compat_l; [left; apply INR_plus_1_pos|nra]. }
    intros Hneg. assert (bend k u < 0) by nra. nra.
Qed.

(** The tangent of L at p passes above the origin exactly if g falls at p. *)
Lemma tangent_height k p : 0 < p < 1 / 2 ->
  L p (odd k) - p * L' k p = - g_slope k p * ((1 - 2 * p) * T k p).
Proof. intros Hp. pose proof (T_pos k p Hp). rewrite L_T. unfold g_slope, L'. field. lra. Qed.

(** Past the peak of g, that tangent is above L. *)
Lemma L_below_tangent k p y : 0 < p < 1 / 2 -> g_slope k p < 0 -> 0 <= y <= 1 / 2 ->
  L y (odd k) <= L p (odd k) + L' k p * (y - p).
Proof.
  intros Hp Hslope Hy.
  assert (Hheight : 0 < L p (odd k) - p * L' k p).
  { rewrite tangent_height by exact Hp. pose proof (T_pos k p Hp). apply Rmult_lt_0_compat; nra. }
  destruct (Rle_dec y p) as [Hbefore|Hafter].
  - (* The gap is an arch over [0,p]. *)
    apply Rminus_le_0.
    apply (arch_nonneg (fun y => L p (odd k) + L' k p * (y - p) - L y (odd k))
      (fun y => L' k p - L' k y) 0 p); rewrite ?L_0; try lra.
    + intros u _. apply is_derive_Rminus; [|apply L_derive]. auto_derive; [easy|ring].
    + intros u v Hu Huv Hv Hneg. pose proof (L'_arch k (L' k p) u v p). lra.
  - (* L' was larger at some u before p, so it falls after p. *)
    apply (below_tangent _ _ p y (L_derive k)); intros z Hz; [lra|].
    destruct (mean_value _ _ 0 p (proj1 Hp) (fun x _ => L_derive k x)) as (u & Hdiff & Hu).
    rewrite L_0 in Hdiff. assert (Hlarger : L' k p < L' k u) by nra.
    pose proof (L'_arch k (Rmin (L' k u) (L' k z)) u p z) as Harch.
    unfold Rmin in Harch. destruct Rle_dec in Harch; lra.
Qed.

Theorem Lhat_past_peak k K p : (k <= K)%nat -> 0 < p < 1 / 2 -> g_slope k p < 0 ->
  Lhat p (odd K) <= L p (odd k).
Proof.
  intros HkK Hp Hslope. eapply Rle_trans; [apply (Lhat_falls k); [exact HkK|lra]|].
  set (c := L p (odd k) - L' k p * p).
  replace (L p (odd k)) with (c + L' k p * p) by (unfold c; ring).
  apply (Lhat_le k (fun y => c + L' k p * y)); [|lra]. apply line_majorant.
  - pose proof (T_range k p ltac:(lra)). pose proof (density_pos k k p ltac:(lra)). unfold L'. nra.
  - intros y Hy. pose proof (L_below_tangent k p y Hp Hslope Hy). unfold c. lra.
Qed.

(** The last claim of Fact 4. Before the peak of g_n use the line, and after it the tangent. *)
Theorem Lhat_beyond k K s e p : (k <= K)%nat -> sigma_le K s -> s <= g k e -> 0 < e < 1 / 2 ->
  e <= p <= 1 / 2 -> Lhat p (odd K) <= L p (odd k).
Proof.
  intros HkK Hs Hse He [Hep [Hp| ->]]; [|rewrite L_half; apply Lhat_half].
  assert (Hin : 0 < p < 1 / 2) by lra.
  destruct (Rlt_dec (g_slope k p) 0) as [Hpast|Hbefore]; [now apply Lhat_past_peak|].
  assert (Hrises : g k e <= g k p).
  { eapply Rle_trans; [exact (bowed_below_tangent _ _ p e (g_bowed k) Hin He)|].
    rewrite <- (Rmult_1_r (g k p)) at 2. apply Rmult_le_compat_l; [left; now apply g_pos|].
    rewrite <- exp_0. apply exp_le. assert (ln e <= ln p) by (apply ln_le; lra). nra. }
  eapply Rle_trans; [apply (Lhat_le_line K s p Hs); lra|]. rewrite L_g by lra. nra.
Qed.

(** For n = 1, L is concave, and is its own envelope. *)
Lemma Lhat_le_one K p : 0 <= p <= 1 -> Lhat p (odd K) <= L p (odd 0).
Proof.
  apply (Lhat_le K (fun y => L y (odd 0))). split.
  - intros x y s Hx Hy Hs. rewrite !L_T, !T_one.
    assert (0 <= s * (1 - s) * (x - y) ^ 2) by (apply Rmult_le_pos; [nra|apply pow2_ge_0]). lra.
  - intros x. apply L_falls. lia.
Qed.

(** * Fact 5: an upper bound on sigma *)

Theorem sigma_le_tangent K r : 0 < r < 1 / 2 -> 0 <= g_slope K r ->
  sigma_le K (g K r * exp (g_slope K r * (1 / (2 * r) - 1))).
Proof.
  intros Hr Hslope p Hp.
  eapply Rle_trans; [exact (bowed_below_tangent _ _ r p (g_bowed K) Hr Hp)|].
  apply Rmult_le_compat_l; [left; now apply g_pos|]. apply exp_le, Rmult_le_compat_l; [easy|].
  eapply Rle_trans; [apply ln_diff_le; lra|]. apply Rplus_le_compat_r, Rle_div_l; [lra|].
  replace (1 / (2 * r) * r) with (1 / 2) by (field; lra). lra.
Qed.

(** The same in rational numbers, as exp y <= 1/(1-y). *)
Lemma sigma_le_rational K r s : 0 < r < 1 / 2 -> 0 <= s -> 0 <= g_slope K r ->
  g K r <= s * (1 - g_slope K r * (1 / (2 * r) - 1)) -> sigma_le K s.
Proof.
  intros Hr Hs Hslope Hle. apply (sigma_le_trans K K _ s (sigma_le_tangent K r Hr Hslope)); [lia|].
  set (y := g_slope K r * _) in *. pose proof (exp_ineq1_le (- y)) as Hexp.
  apply Rle_div_r; [apply exp_pos|]. unfold Rdiv. rewrite <- exp_Ropp. nra.
Qed.
