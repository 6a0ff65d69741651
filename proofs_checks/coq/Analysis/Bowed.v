(** Fact 3, for any function: concavity on logarithmic axes.
    The slope of f is d log f / d log p. A bowed function's slope does not increase. *)
From Coq Require Import Reals Lra.
From Coquelicot Require Import Coquelicot.
From SmartRule Require Import Calculus.
Open Scope R_scope.
Set Bullet Behavior "Strict Subproofs".

(** On (0,1/2), f is positive and has the slope s, which does not increase. *)
Definition bowed (f s : R -> R) :=
  (forall p, 0 < p < 1 / 2 -> 0 < f p /\ is_derive f p (s p * f p / p)) /\
  (forall p r, 0 < p -> p <= r -> r < 1 / 2 -> s r <= s p).

(** c (p/x)^s, which has the value c at x and the slope s everywhere. *)
Definition power_law c s x p := c * exp (s * (ln p - ln x)).

Lemma power_law_nonneg c s x p : 0 <= c -> 0 <= power_law c s x p.
Proof. intros Hc. apply Rmult_le_pos; [exact Hc|left; apply exp_pos]. Qed.

Lemma power_law_pow c n x p : 0 < x -> 0 < p -> power_law c (INR n) x p = c * (p / x) ^ n.
Proof.
  intros Hx Hp. rewrite <- Rpower_pow by now apply Rdiv_lt_0_compat.
  unfold Rpower. now rewrite ln_div.
Qed.

(** A bowed function lies below the power law that touches it at x. *)
Theorem bowed_below_tangent f s x p : bowed f s -> 0 < x < 1 / 2 -> 0 < p < 1 / 2 ->
  f p <= f x * exp (s x * (ln p - ln x)).
Proof.
  intros [Hf Hslope] Hx Hp.
  set (h y := ln (f y) - s x * ln y). set (h' y := (s y - s x) / y).
  assert (Hh : forall y, 0 < y < 1 / 2 -> is_derive h y (h' y)).
  { intros y Hy. destruct (Hf y Hy) as [Hpos Hd]. unfold h, h'. auto_derive.
    - repeat split; try lra. eexists. exact Hd.
    - rewrite (Derive_eq _ _ _ Hd). field. lra. }
  assert (Hmax : h p <= h x).
  { destruct (Rle_dec p x) as [Hpx|Hxp].
    - apply (rises_by_derive h h'); [lra|intros; apply Hh; lra|].
      intros y Hy. specialize (Hslope y x). apply (Rle_div_r 0); lra.
    - apply (falls_by_derive h h'); [lra|intros; apply Hh; lra|].
      intros y Hy. specialize (Hslope x y). apply Rle_div_l; lra. }
  rewrite <- (exp_ln (f p)), <- (exp_ln (f x)), <- exp_plus by now apply Hf.
  apply exp_le. unfold h in Hmax. lra.
Qed.

(** If h = p F' is bowed and F 0 = 0, then F is bowed. Its slope is h/F, which falls because it is
    never below the slope of h. *)
Theorem bowed_primitive (F F' h h' s : R -> R) : bowed h s -> F 0 = 0 -> h 0 = 0 ->
  (forall p, is_derive F p (F' p)) -> (forall p, is_derive h p (h' p)) ->
  (forall p, h p = p * F' p) -> bowed F (fun p => h p / F p).
Proof.
  intros [Hh Hslope] HF0 Hh0 HdF Hdh Hdef.
  assert (HF'_pos : forall p, 0 < p < 1 / 2 -> 0 < F' p).
  { intros p Hp. destruct (Hh p Hp) as [Hpos _]. rewrite Hdef in Hpos. nra. }
  assert (HF_pos : forall p, 0 < p < 1 / 2 -> 0 < F p).
  { intros p Hp. rewrite <- HF0.
    apply (rises_strictly F F'); [lra|auto|]. intros y Hy. apply HF'_pos. lra. }
  assert (Hh' : forall p, 0 < p < 1 / 2 -> h' p = s p * F' p).
  { intros p Hp. destruct (Hh p Hp) as [_ Hd].
    rewrite <- (Derive_eq _ _ _ (Hdh p)), (Derive_eq _ _ _ Hd), Hdef. field. lra. }
  assert (Habove : forall p, 0 < p < 1 / 2 -> s p * F p <= h p).
  { intros p Hp. enough (h 0 - s p * F 0 <= h p - s p * F p) by (rewrite HF0, Hh0 in *; lra).
    apply (rises_by_derive (fun y => h y - s p * F y) (fun y => h' y - s p * F' y)); [lra| |].
    - intros y _. apply is_derive_Rminus; [|apply is_derive_scal]; auto.
    - intros y Hy. rewrite Hh' by lra.
      pose proof (Hslope y p ltac:(lra) ltac:(lra) ltac:(lra)).
      pose proof (HF'_pos y ltac:(lra)). nra. }
  split.
  - intros p Hp. specialize (HF_pos p Hp). split; [exact HF_pos|].
    apply is_derive_eq with (1 := HdF p). rewrite Hdef. field. lra.
  - intros p r Hp Hpr Hr.
    apply (falls_by_derive (fun y => h y / F y) (fun y => (h' y * F y - h y * F' y) / F y ^ 2)).
    + exact Hpr.
    + intros y Hy. apply is_derive_div; auto. apply Rgt_not_eq, HF_pos. lra.
    + intros y Hy. assert (Hin : 0 < y < 1 / 2) by lra. rewrite Hh' by exact Hin.
      specialize (Habove y Hin). specialize (HF'_pos y Hin). specialize (HF_pos y Hin).
      apply Rle_div_l; nra.
Qed.

(** A power law over another is convex in log p, so it lies above its tangent at p. *)
Lemma power_law_above_tangent c s r x p y : 0 <= c -> let z := ln y - ln p in
  power_law c s x p * (1 + (s - r) * z) * exp (r * z) <= power_law c s x y.
Proof.
  intros Hc z.
  replace (power_law c s x y) with (power_law c s x p * exp ((s - r) * z) * exp (r * z)).
  - apply Rmult_le_compat_r; [left; apply exp_pos|].
    apply Rmult_le_compat_l; [now apply power_law_nonneg|apply exp_ineq1_le].
  - unfold power_law, z. rewrite !Rmult_assoc, <- !exp_plus. do 2 f_equal. ring.
Qed.

(** A sum of two power laws that is below a bowed function at u and v is below it between them. *)
Theorem power_laws_between f sf c s d r x u v p : bowed f sf -> 0 <= c -> 0 <= d ->
  0 < u <= p -> p <= v < 1 / 2 ->
  power_law c s x u + power_law d r x u <= f u -> power_law c s x v + power_law d r x v <= f v ->
  power_law c s x p + power_law d r x p <= f p.
Proof.
  intros Hf Hc Hd Hu Hv Hat_u Hat_v.
  set (w := power_law c s x p * (s - sf p) + power_law d r x p * (r - sf p)).
  assert (Hline : forall y, 0 < y < 1 / 2 -> power_law c s x y + power_law d r x y <= f y ->
    power_law c s x p + power_law d r x p + w * (ln y - ln p) <= f p).
  { intros y Hy Hat_y. apply Rmult_le_reg_r with (1 := exp_pos (sf p * (ln y - ln p))).
    pose proof (bowed_below_tangent f sf p y Hf ltac:(lra) Hy) as Htangent.
    pose proof (power_law_above_tangent c s (sf p) x p y Hc) as Hfirst.
    pose proof (power_law_above_tangent d r (sf p) x p y Hd) as Hsecond.
    cbv zeta in Hfirst, Hsecond. unfold w. lra. }
  clearbody w. destruct (Rle_dec 0 w) as [Hw|Hw].
  - specialize (Hline v ltac:(lra) Hat_v). assert (ln p <= ln v) by (apply ln_le; lra). nra.
  - specialize (Hline u ltac:(lra) Hat_u). assert (ln u <= ln p) by (apply ln_le; lra). nra.
Qed.
