(** The loops of the evaluators. Each is sound at any depth, so no choice of depth is trusted. *)
From Coq Require Import Reals ZArith Lra Lia Psatz.
From SmartRule Require Import Spec Facts Stirling Front Series Intervals.
Open Scope R_scope.
Notation Zn := Z.of_nat.

Section Recurrences.
Context {e : settings}.

(** * The constant of the density *)

Definition muI N :=
  (let upper := one / (#12 * N) in I.join (upper - upper / (#30 * N * N)) upper)%I.

Lemma muI_ok N n : encloses N (INR n) -> 1 <= INR n -> encloses (muI N) (mu n).
Proof.
  intros HN Hn. eapply encloses_between; [enclose ..|].
  destruct (stirling n Hn) as [Hlower Hupper]. unfold mu_lower, mu_upper in *.
  split; [eapply Rle_trans; [|exact Hlower]|eapply Rle_trans; [exact Hupper|]]; right; field; lra.
Qed.

Fixpoint product (count : nat) A M so_far :=
  match count with
  | O => so_far
  | S count => product count (A + one) (M + one) (so_far * M / A)
  end%I.

Definition beta_constI (a b : Z) := (product (Z.to_nat a) one (#b + two) (#b + one))%I.

Lemma product_ok b count : forall a A M C,
  encloses A (INR a + 1) -> encloses M (INR a + INR b + 2) -> encloses C (beta_const a b) ->
  encloses (product count A M C) (beta_const (count + a) b).
Proof.
  induction count as [|count IH]; intros a A M C HA HM HC; cbn [product]; [exact HC|].
  rewrite Nat.add_succ_comm. apply IH; enclose_equal; rewrite ?beta_const_S, ?S_INR; lra.
Qed.

Lemma beta_constI_ok a b : encloses (beta_constI (Zn a) (Zn b)) (beta_const a b).
Proof.
  unfold beta_constI. rewrite Nat2Z.id. rewrite (plus_n_O a) at 2.
  apply product_ok; enclose_equal; rewrite ?beta_const_0; cbn [INR]; lra.
Qed.

(** * A short tail, as a polynomial in the odds p / (1-p)

    The result is the first coefficient and the polynomial. So the coefficients are computed once,
    however often the polynomial is evaluated. *)
Fixpoint binomials (a : Z) (b : nat) : interval * (interval -> interval) :=
  match b with
  | O => (one, fun _ => one)
  | S b' =>
      let rest := binomials (a + 1) b' in
      let C := fst rest * #(a + 2) / #(Zn b) in
      (C, fun Odds => C + Odds * snd rest Odds)
  end%I.

Lemma binomials_ok Odds p : encloses Odds (p / (1 - p)) -> 0 < p < 1 -> forall b a,
  encloses (fst (binomials (Zn a) b)) (beta_const a b / (INR a + 1)) /\
  encloses (snd (binomials (Zn a) b) Odds) (Ibeta a b p / (p ^ S a * (1 - p) ^ b)).
Proof.
  intros HOdds Hp. induction b as [|b IH]; intros a; pose proof (pos_INR a) as Ha;
    cbn [binomials]; cbv zeta; cbn [fst snd].
  - rewrite Ibeta_last. unfold density. rewrite beta_const_sym, beta_const_0. cbn [pow].
    split; enclose_equal; field; repeat split; try apply pow_nonzero; lra.
  - replace (Zn a + 1)%Z with (Zn (S a)) by lia. replace (Zn a + 2)%Z with (Zn (S (S a))) by lia.
    destruct (IH (S a)) as [Hfirst Hrest]. pose proof (pos_INR b) as Hb.
    rewrite Ibeta_next. unfold density.
    split; enclose_equal; rewrite beta_const_shift, !S_INR; cbn [pow];
      field; repeat split; try apply pow_nonzero; lra.
Qed.

(** * Two enclosures of Ibeta / front

    A stands for a+1, B for b, M for a+b+2, and D for A - M p, which the caller has computed with
    more digits. Both are good for p below the mean. *)
Section Ratio.
Variables (P Q M : interval).

Fixpoint rhoI (depth : nat) PQ Gap D R :=
  match depth with
  | O => I.upper_extent zero
  | S depth => R * PQ / (D + R * Gap + (M + R) * rhoI depth PQ Gap D (R + one))
  end%I.

Definition by_fraction depth D := (one / (D + M * rhoI depth (P * Q) (Q - P) D one))%I.

(** The finite sum, with the fraction for what is left of it. *)
Fixpoint by_terms (depth : nat) (b : Z) Odds A B D :=
  if (b =? 0)%Z then (one / (A * Q))%I else
  match depth with
  | O => by_fraction 0 D
  | S depth =>
      (one / Q + B * Odds * by_terms depth (b - 1) Odds (A + one) (B - one) (D + one)) / A
  end%I.

Variable p : R.
Hypotheses (HP : encloses P p) (HQ : encloses Q (1 - p)) (Hp : 0 < p < 1).
Let distance a b := INR a + 1 - (INR a + INR b + 2) * p.

Lemma by_fraction_ok depth a b D :
  encloses M (INR a + INR b + 2) -> encloses D (distance a b) ->
  encloses (by_fraction depth D) (Ibeta a b p / front a b p).
Proof.
  intros HM HD.
  assert (Hrho : forall r R, encloses R (INR r + 1) ->
    encloses (rhoI depth (P * Q) (Q - P) D R)%I (rho a b p r)).
  { induction depth as [|depth IH]; intros r R HR; cbn [rhoI].
    - apply (I.upper_extent_correct _ _ _ encloses_zero). left. now apply rho_pos.
    - rewrite rho_step by exact Hp. replace (1 - 2 * p) with (1 - p - p) by ring.
      enclose. apply IH. rewrite S_INR. enclose. }
  unfold by_fraction. enclose_equal; [apply (Hrho 0%nat); enclose_equal; cbn [INR]; ring|].
  pose proof (front_pos a b p Hp) as Hfront. rewrite front_by_rho in * by exact Hp.
  fold (distance a b) in *. field. split; nra.
Qed.

Lemma by_terms_ok depth : forall a b A B D,
  encloses M (INR a + INR b + 2) -> encloses A (INR a + 1) -> encloses B (INR b) ->
  encloses D (distance a b) ->
  encloses (by_terms depth (Zn b) (P / Q)%I A B D) (Ibeta a b p / front a b p).
Proof.
  assert (Hlast : forall a A, encloses A (INR a + 1) ->
    encloses (one / (A * Q))%I (Ibeta a 0 p / front a 0 p)).
  { intros a A HA. pose proof (density_pos a 0 p Hp) as Hdensity. pose proof (pos_INR a) as Ha.
    enclose_equal. rewrite Ibeta_last. unfold front. field. lra. }
  induction depth as [|depth IH]; intros a [|b] A B D HM HA HB HD; cbn [by_terms].
  - now apply Hlast.
  - now apply by_fraction_ok.
  - now apply Hlast.
  - change (Zn (S b) =? 0)%Z with false. cbv iota.
    replace (Zn (S b) - 1)%Z with (Zn b) by lia. enclose_equal.
    + apply (IH (S a) b); enclose_equal; unfold distance; rewrite !S_INR; lra.
    + rewrite Ibeta_next. unfold front, density. rewrite beta_const_shift, S_INR. cbn [pow].
      generalize (beta_const_pos a (S b)) (pos_INR a) (pos_INR b). intros Hconst Ha Hb.
      field. repeat split; try apply pow_nonzero; lra.
Qed.
End Ratio.

(** At a depth of a few standard deviations, the finite sum is the better of the two. *)
Definition ratioI (a b : Z) P Q D (depth : nat) :=
  (let M := #a + #b + two in
   if below #(Zn depth * Zn depth / 9) (M * P * Q) then by_fraction P Q M depth D
   else by_terms P Q M depth b (P / Q) (#a + one) #b D)%I.

Lemma ratioI_ok a b P Q D p depth :
  encloses P p -> encloses Q (1 - p) -> 0 < p < 1 ->
  encloses D (INR a + 1 - (INR a + INR b + 2) * p) ->
  encloses (ratioI (Zn a) (Zn b) P Q D depth) (Ibeta a b p / front a b p).
Proof.
  intros HP HQ Hp HD. unfold ratioI. cbv zeta. destruct below.
  - apply by_fraction_ok; try assumption. enclose.
  - apply by_terms_ok; try assumption; enclose.
Qed.

(** Doubles the depth until the enclosure is good enough. *)
Fixpoint deepen (fuel depth : nat) (f : nat -> interval) (good : interval -> bool) :=
  let X := f depth in
  match fuel with
  | O => X
  | S fuel => if good X then X else deepen fuel (2 * depth + 1) f good
  end.

Lemma deepen_ok f good x fuel :
  (forall depth, encloses (f depth) x) -> forall depth, encloses (deepen fuel depth f good) x.
Proof.
  intros Hf. induction fuel as [|fuel IH]; intros depth; cbn [deepen]; [|destruct good]; auto.
Qed.

(** * The series near 1/2. Odd stands for 2s+1, M for 2K+2 and Square for (1-2p)^2. *)
Fixpoint centreI (depth : nat) M Square Odd :=
  match depth with
  | O => two / (Odd - (Odd + M) * Square * I.join zero one)
  | S depth => (two + (Odd + M) * Square * centreI depth M Square (Odd + two)) / Odd
  end%I.

Lemma centreI_ok K p M Square :
  0 < p < 1 / 2 -> encloses M (2 * INR K + 2) -> encloses Square ((1 - 2 * p) ^ 2) ->
  forall depth s Odd, encloses Odd (2 * INR s + 1) ->
  encloses (centreI depth M Square Odd) (centre K p s).
Proof.
  intros Hp HM HSquare. pose proof (pos_INR K) as HK.
  induction depth as [|depth IH]; intros s Odd HOdd; cbn [centreI];
    pose proof (centre_step K p Hp s) as Hstep; pose proof (pos_INR s) as Hs.
  - pose proof (centre_falls K p Hp s) as Hfalls.
    assert (Hfactor : 0 <= (2 * INR s + 2 * INR K + 3) * (1 - 2 * p) ^ 2)
      by (apply Rmult_le_pos; nra).
    assert (Hpos : 0 < centre K p s) by nra.
    assert (Hratio : encloses (I.join zero one) (centre K p (S s) / centre K p s)).
    { apply (encloses_between _ _ _ _ _ encloses_zero encloses_one).
      split; [apply Rcomplements.Rle_div_r|apply Rcomplements.Rle_div_l]; lra. }
    enclose_equal. replace (_ - _ * (_ / _)) with (2 / centre K p s); [field; lra|].
    apply Rmult_eq_reg_r with (centre K p s); [field_simplify|]; lra.
  - enclose_equal; [apply (IH (S s)); enclose_equal; rewrite S_INR; ring|].
    apply Rmult_eq_reg_r with (2 * INR s + 1); [field_simplify|]; lra.
Qed.
End Recurrences.
