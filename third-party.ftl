<#--
  The notices of the release archive and of the Spark jar, for license-maven-plugin. The build stops at a
  library whose licence is not provided for here. The MIT and BSD licences ask for a copyright line, which
  a POM does not have.
-->
<#assign holders = {
  "com.github.luben": "Copyright (c) Luben Karavelov. Zstandard: Copyright (c) Yann Collet; Meta Platforms, Inc. and affiliates",
  "com.google.protobuf": "Copyright 2008 Google Inc.",
  "com.google.re2j": "Copyright (c) The Go Authors",
  "com.microsoft.onnxruntime": "Copyright (c) Microsoft Corporation. Its Java binding: Copyright (c) Oracle and/or its affiliates; Arm Limited and/or its affiliates. See also ThirdPartyNotices.txt in its jar",
  "me.tongfei": "Copyright (c) Tongfei Chen",
  "org.commonmark": "Copyright (c) 2015, Atlassian Pty Ltd",
  "org.jline": "Copyright (c) 2002-2020, the original author or authors",
  "org.jsoup": "Copyright (c) 2009-2026 Jonathan Hedley",
  "org.ow2.asm": "Copyright (c) 2000-2011 INRIA, France Telecom",
  "org.slf4j": "Copyright (c) 2004-2023 QOS.ch"
}>
Graft includes the libraries and models below, unchanged unless their notices say otherwise. The licence and
NOTICE files that come in a library's jar are kept there. The source of each library is on Maven Central,
under the name in brackets.

The Apache License 2.0 is in the file LICENSE, and at https://www.apache.org/licenses/LICENSE-2.0. The Eclipse
Public License 2.0 is at https://www.eclipse.org/legal/epl-2.0. Where a library offers a choice that includes
one of those two, Graft takes it under that one. The MIT and BSD licences follow the list.
<#list dependencyMap as entry>
<#assign library = entry.getKey() licences = entry.getValue()?join("; ")>

${library.name} (${library.groupId}:${library.artifactId}:${library.version})
  ${licences}
<#if holders[library.groupId]??>
  ${holders[library.groupId]}
<#elseif !licences?matches(".*(Apache|EPL.2|Eclipse Public License.*2|CC-BY-SA).*")>
<#stop "third-party.ftl has no notice for ${library.groupId}:${library.artifactId}, which is under ${licences}">
</#if>
</#list>


The MIT License

Permission is hereby granted, free of charge, to any person obtaining a copy of this software and associated
documentation files (the "Software"), to deal in the Software without restriction, including without limitation
the rights to use, copy, modify, merge, publish, distribute, sublicense, and/or sell copies of the Software, and
to permit persons to whom the Software is furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all copies or substantial portions of
the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO
THE WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF
CONTRACT, TORT OR OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS
IN THE SOFTWARE.


The BSD licences, of which the Go License is one. The 2-Clause License has only the first two conditions.

Redistribution and use in source and binary forms, with or without modification, are permitted provided that the
following conditions are met:

1. Redistributions of source code must retain the above copyright notice, this list of conditions and the
   following disclaimer.
2. Redistributions in binary form must reproduce the above copyright notice, this list of conditions and the
   following disclaimer in the documentation and/or other materials provided with the distribution.
3. Neither the name of the copyright holder nor the names of its contributors may be used to endorse or promote
   products derived from this software without specific prior written permission.

THIS SOFTWARE IS PROVIDED BY THE COPYRIGHT HOLDERS AND CONTRIBUTORS "AS IS" AND ANY EXPRESS OR IMPLIED WARRANTIES,
INCLUDING, BUT NOT LIMITED TO, THE IMPLIED WARRANTIES OF MERCHANTABILITY AND FITNESS FOR A PARTICULAR PURPOSE ARE
DISCLAIMED. IN NO EVENT SHALL THE COPYRIGHT HOLDER OR CONTRIBUTORS BE LIABLE FOR ANY DIRECT, INDIRECT, INCIDENTAL,
SPECIAL, EXEMPLARY, OR CONSEQUENTIAL DAMAGES (INCLUDING, BUT NOT LIMITED TO, PROCUREMENT OF SUBSTITUTE GOODS OR
SERVICES; LOSS OF USE, DATA, OR PROFITS; OR BUSINESS INTERRUPTION) HOWEVER CAUSED AND ON ANY THEORY OF LIABILITY,
WHETHER IN CONTRACT, STRICT LIABILITY, OR TORT (INCLUDING NEGLIGENCE OR OTHERWISE) ARISING IN ANY WAY OUT OF THE
USE OF THIS SOFTWARE, EVEN IF ADVISED OF THE POSSIBILITY OF SUCH DAMAGE.
