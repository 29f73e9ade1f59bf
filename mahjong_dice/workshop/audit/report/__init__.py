"""An audit as text, as JSON and as a plot."""

from mahjong_dice.result import Report
from mahjong_dice.workshop.audit.judge import DieAudit
from mahjong_dice.workshop.audit.report import plot, text
from mahjong_dice.workshop.audit.result import Audit

AUDIT: Report[Audit] = Report(
    summary=text.audit_summary,
    rows=text.audit_rows,
    data=text.audit_json,
    figure=lambda audit: plot.dice_figure(audit.dice),
)
DIE: Report[DieAudit] = Report(
    summary=text.die_summary,
    rows=text.face_rows,
    data=text.die_json,
    figure=lambda die: plot.dice_figure([die]),
)
