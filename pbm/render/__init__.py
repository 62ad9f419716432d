"""From templates to mail, web pages and calendars.

A template is rendered once, to a Page. Every form that people see is derived from that Page.
"""

from pbm.render.calendars import calendar_file
from pbm.render.mail import Body, Reader, as_mail, as_text, plain_text
from pbm.render.page import Page
from pbm.render.templates import Templates
from pbm.render.times import format_time
from pbm.render.web import as_web, web_page

__all__ = [
    "Body", "Page", "Reader", "Templates", "as_mail", "as_text", "as_web",
    "calendar_file", "format_time", "plain_text", "web_page",
]  # fmt: skip
