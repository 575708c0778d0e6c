import { join } from 'node:path';

/*
 * Maven takes a proxy's password only from its settings. So each sandbox has a copy of Maven's global settings that
 * names the proxy. It is made inside, where the proxy is known and no hidden file can be copied.
 */

const FOLDER = '.maven';
const PROXY = '<proxy><host>localhost</host><port>%s</port><username>srt</username><password>%s</password></proxy>';

export const mavenOption = (scratch: string) => `-Dmaven.conf="${join(scratch, FOLDER)}"`;

/** Shell text. HTTPS_PROXY is `http://USER:PASSWORD@localhost:PORT`. Of two active proxies, Maven takes the first. */
export const WRITE_MAVEN_SETTINGS = `(
  copy=$TMPDIR/${FOLDER} login=\${HTTPS_PROXY%@*}
  conf=$(program=$(command -v mvn) && program=$(readlink -f "$program") && echo "\${program%/bin/*}/conf")
  mkdir -p "$copy/logging"
  [ -d "$conf" ] && ln -s "$conf"/logging/* "$copy/logging" && ln -s "$conf/toolchains.xml" "$copy"
  settings=$(cat "$conf/settings.xml")
  [[ -z $settings || $settings = *'<proxies>'* ]] || settings="\${settings%'</settings>'*}<proxies></proxies></settings>"
  settings=\${settings:-'<settings><proxies></proxies></settings>'}
  printf '%s<proxies>${PROXY}%s' "\${settings%%'<proxies>'*}" "\${HTTPS_PROXY##*:}" "\${login##*:}" \\
    "\${settings#*'<proxies>'}" >"$copy/settings.xml"
) 2>/dev/null </dev/null`;
