(** The Facts of docs/proofs/thresholds.md that hold for all sizes, under one import. *)
From SmartRule Require Export Calculus Beta Sigma Envelope Pieces Pass.
