import random
import string

import pytest

from se_builder.corpus.secrets import remove_secrets


# Keys are put together here, so that no scanner takes this file for a leak.
@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("use {} for CI", "ghp" + "_" + "abcdefghijklmnop"),
        ("id {} here", "AKIA" + "IOSFODNN7EXAMPLE"),
        ("key {} here", "wJalrXUtnFEMI/" + "K7MDENG/bPxRfiCYEXAMPLEKEY"),
        ("tenant {}", "123e4567-e89b-12d3-a456-426614174000"),
        ("set DB_PASSWORD={} first", "swordfish"),
        ('with `"api_key": "{}"`', "opensesame"),
        ("the password is {} now", "hunter2"),
        ("Authorization: Bearer {}", "abc123"),
        ("-----BEGIN PRIVATE KEY-----\t{}\t-----END PRIVATE KEY-----", "short"),
        ("ssh to {} first", "vault.acme.internal"),
        ("on {} now", "wiki.acme.io"),
        ("ping {} now", "2001:db8::ff00:42"),
        ("card {} now", "aa:bb:cc:dd:ee:ff"),
        ("write to {} please", "jane at acme.com"),
        ("write to {} please", "jane [at] acme [dot] com"),
        ("write to {} please", "jane(at)acme.com"),
        ("use {} for the bot", "xox" + "b-1234-5678-abcdefghijkl"),
        ("run it --password {} now", "swordfish"),
        ("curl -u admin:{} now", "swordfish"),
        ("mysql -p{} now", "Swordfish"),
        ("mysql -u root -p{} now", "swordfish"),
        ("sshpass -p {} ssh", "swordfish"),
        ("set DB_PASS={} first", "swordfish"),
        ("the password is {} now", "swordfish"),
        ("run it --api-token {} now", "swordfish"),
        ("Authorization: Bearer {}", "swordfish"),
        ("log in with {} now", "Sw0rd!2024"),
        ("with pass: {}", "swordfish"),
        ("with key={} now", "Swordfish99"),
        ("thanks @{} for it", "janedoe"),
        ("in /home/{}/src", "janedoe"),
        ("call {} today", "+1 (555) 010-9999"),
    ],
)
def test_a_secret_goes(text, secret):
    left = remove_secrets(text.format(secret))
    assert set(left.split()) <= set(text.replace("{}", " ").split())


def test_terms_stay():
    text = (
        "ASP.NET, socket.io, std::vector, secp256k1, XMLHttpRequest, AbstractSingletonProxyFactoryBean, "
        "x86_64-unknown-linux-gnu, `@Override` and 3.11.2: look at node.js, as the token is ERC-twenty. "
        "A password manager keeps a secret key.\n"
    )
    assert remove_secrets(text) == text


@pytest.mark.parametrize(
    "alphabet",
    [
        "0123456789abcdef",
        string.ascii_letters,
        string.ascii_lowercase + string.digits,
        string.ascii_letters + string.digits + "+/",
        string.ascii_letters + string.digits + "-_",
    ],
)
def test_random_keys_go(alphabet):
    generator = random.Random(0)
    keys = ["".join(generator.choices(alphabet, k=32)) for _ in range(300)]
    assert remove_secrets(" ".join(keys)).split() == []
