"""The constants N_k, a_k, b_k and n_k of Section 6, computed or certified.

See docs/guide/schedule.md.
"""

from verify.schedules.build import schedule
from verify.schedules.certify import certify_schedule, recertify
from verify.schedules.model import RejectedSchedule, Schedule, Step

__all__ = ["RejectedSchedule", "Schedule", "Step", "certify_schedule", "recertify", "schedule"]
