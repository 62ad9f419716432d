"""Lines that a phone or a mail app adds to what was typed."""

import re

_DEVICE = (
    r"iphone|ipad|android|ios|blackberry|galaxy|samsung|huawei|xiaomi|pixel|xperia|outlook|gmail"
    r"|yahoo|aol|proton ?mail|thunderbird|k-9|bluemail|typeapp|spark|superhuman|windows|gmx|mac"
    r"|\w*phone|\w*telefon\w*|téléphone|móvil|mobile?|tablet|device|mail|e-?mail|app|华为手机"
)
_SENT = (
    r"sent (?:from|via|with|using)|get outlook|von meine[mr]|gesendet (?:von|mit)|verstuurd \w+"
    r"|envoyé (?:de|depuis|à partir|avec)|enviado (?:desde|do|de|a partir|con)|inviato (?:dal?|con)"
    r"|verzonden \w+|sendt (?:fra|frå)|skickat från|lähetetty|wysłane z|odesláno z|trimis de pe"
    r"|отправлено (?:с|из)|надіслано з|στάλθηκε από|dikirim dari|(?:obtenir|télécharger|obtener"
    r"|obter|ottieni|scarica|hent|hämta) (?:o )?outlook"
)
_FOOTER = re.compile(
    rf"(?i)(?:{_SENT})(?: \S+){{0,7}}? (?:{_DEVICE})(?: \S{{0,2}}\d\S{{0,4}}| pro| gesendet|'a)?"
    r"|outlook f\w+ (?:ios|android) \w+|lähetetty \w+|\S*(?:iphone|ipad)\S* (?:gönderildi|küldve)"
    r"|(?:发自我的|從我的|나의 )? ?(?:iphone|ipad|华为手机) ?(?:から送信|傳送|에서 보냄)"
    r"|yahoo mail: \w+, \w+, \w+"
    r"|发自我的 ?\w{2,10}|(?:\[\w+\] +)?(?:\S+ ){1,5}reacted (?:via gmail|to your message:?)"
)
_LINK = re.compile(r" ?[<(\[]https?://[^\s<>]*")
_GLUED = re.compile(r"(?<=\S) ?Sent from my (?:iPhone|iPad|Galaxy)$")
_PHONE = re.compile(r"(?<![\w/.-])\+?\(?\d(?:[ ().-]{0,2}\d){9,13}(?![\w/:])")


def footer_at(line: str) -> int | None:
    """Where a footer that ends `line` starts."""
    line = line.rstrip()
    if len(line) > 400:
        return None
    if _FOOTER.fullmatch(_LINK.sub("", line).strip(" .*_->")):
        return 0
    glued = _GLUED.search(line)
    return glued.start() if glued else None


def are_contact_details(lines: list[str]) -> bool:
    """Whether a paragraph is a few short lines, with a telephone number below the first."""
    brief = 1 < len(lines) < 9 and all(len(line) < 80 for line in lines)
    return brief and any(map(_PHONE.search, lines[1:]))
